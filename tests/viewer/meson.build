viewer_support = declare_dependency(
  link_with: static_library('test-viewer-support', 'test_assets.c', dependencies: test_support),
  dependencies: [test_support, viewer_session],
)

# The tests use POSIX file operations and X11.
if is_windows
  subdir_done()
endif

foreach name : ['reload', 'edit', 'inspector', 'frame_worker', 'debugger']
  test(
    'viewer-' + name,
    executable(
      'test-viewer-' + name,
      ['headless_fixture.c', 'test_@0@.c'.format(name)],
      dependencies: viewer_support,
    ),
    env: test_environment,
    timeout: 300,
  )
endforeach

if builds_viewer
  test(
    'viewer-window',
    executable(
      'test-viewer-window',
      ['x11_fixture.c', 'test_window.c'],
      dependencies: [viewer_support, dependency('x11', include_type: 'system')],
    ),
    env: test_environment,
    depends: built_commands,
    timeout: 600,
  )
endif

# Run it with `meson test --benchmark -v reload`.
benchmark(
  'reload',
  executable('benchmark-reload', 'benchmark_reload.c', dependencies: viewer_session),
  args: meson.project_source_root() / 'shaders/examples',
  env: {'MESA_SHADER_CACHE_DISABLE': 'true'},
  timeout: 1800,
)
