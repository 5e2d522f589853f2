core_sources += files(
  'clock.c',
  'dynamic_library.c',
  'file.c',
  'filesystem.c',
  'path.c',
  'process.c',
  'read_policy.c',
  'thread.c',
  'worker.c',
)
core_dependencies += dependency('libuv', version: '>= 1.44', include_type: 'system')

# Each system's directory has these files.
system = host_machine.system()
foreach name : ['file_watcher.c', 'filesystem.c', 'gl_context.c', 'process.c', 'utf8.c', 'worker.c']
  core_sources += files(system / name)
endforeach

if is_windows
  core_sources += files('windows/libc_extensions.c')
  manifest = import('windows').compile_resources(
    'windows/shadelab.rc',
    depend_files: 'windows/shadelab.manifest',
    include_directories: include_directories('windows'),
  )
  # The parsers' nesting limits assume Linux's stack size.
  executable_settings = declare_dependency(
    sources: manifest,
    link_args: ['-static', '-Wl,--stack,8388608'],
  )
  font_library = cc.find_library('gdi32')
else
  executable_settings = declare_dependency()
  core_dependencies += dependency('egl').partial_dependency(compile_args: true, includes: true)
  font_library = dependency('fontconfig', include_type: 'system', required: get_option('viewer'))
endif
system_fonts = declare_dependency(sources: files(system / 'system_fonts.c'), dependencies: font_library)

# The libraries that are loaded on demand, as {file stem: pkg-config name}.
library_arguments = []
foreach stem, name : {
  'assimp': 'assimp',
  'OpenEXR': 'OpenEXR',
  'OpenEXRCore': 'OpenEXR',
  'tiff': 'libtiff-4',
  'webp': 'libwebp',
  'webpmux': 'libwebpmux',
}
  library_arguments += [stem, dependency(name).get_variable(pkgconfig: 'libdir')]
endforeach
configure_file(
  output: 'library_names.h',
  command: [find_program('../../tools/find-sonames'), library_arguments],
  capture: true,
)
