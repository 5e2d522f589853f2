cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

subdir('support')

test_environment = environment({
  'SHADELAB_SOURCE': meson.project_source_root(),
  'SHADELAB': meson.project_build_root() / 'shadelab',
  # Expected pixels are exact to llvmpipe's rounding, which a GPU's differs from.
  'LIBGL_ALWAYS_SOFTWARE': '1',
  'XDG_CACHE_HOME': meson.project_build_root() / 'cache',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/driver-leaks.txt',
})

# Each directory adds test programs, as {name: sources}.
unit_tests = {}
foreach directory : [
  'base',
  'platform',
  'compiler/preprocess',
  'compiler/shadergraph',
  'compiler/shaderlab',
  'compiler/hlsl',
  'compiler/glsl',
  'compiler/fusion',
  'compiler/shader',
  'language',
  'builtins',
  'assets/image',
  'assets/model/fbx',
  'assets/model',
  'project',
  'scene',
  'assets/unity',
  'assets/input',
  'render',
  'gl',
  'engine',
  'cli',
  'lsp',
  'viewer',
  'tutorial',
  'fuzz',
]
  # These need a POSIX shell, or memfd_create.
  if not (is_windows and directory in ['cli', 'tutorial', 'fuzz'])
    subdir(directory)
  endif
endforeach

foreach name, sources : unit_tests
  test(
    name,
    executable('test-' + name, sources, dependencies: test_support),
    env: test_environment,
    depends: built_commands,
    timeout: 300,
  )
endforeach
