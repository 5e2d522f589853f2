project(
  'shadelab',
  'c',
  version: '0.2.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DSL_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  # The zero value of a struct is its default, so initialisers name only what differs.
  '-Wno-missing-field-initializers',
  '-Wno-missing-braces',
  language: 'c',
)

is_windows = host_machine.system() == 'windows'
if is_windows
  add_project_arguments(
    '-D_WIN32_WINNT=0x0A00',
    '-include',
    meson.project_source_root() / 'src/platform/windows/libc_extensions.h',
    language: 'c',
  )
endif

python = find_program('python3')
src_include = include_directories('src')

subdir('third_party')
subdir('shaders')

# Each directory adds its sources, and any library that only it uses.
core_sources = [embedded_files]
core_dependencies = [
  cc.find_library('m'),
  dependency('cglm').partial_dependency(compile_args: true, includes: true),
  dependency('libxxhash'),
]
foreach directory : [
  'assets',
  'assets/image',
  'assets/input',
  'assets/json',
  'assets/model',
  'assets/model/fbx',
  'assets/unity',
  'base',
  'compiler/fusion',
  'compiler/glsl',
  'compiler/hlsl',
  'compiler/ir',
  'compiler/preprocess',
  'compiler/shader',
  'compiler/shadergraph',
  'compiler/shaderlab',
  'engine',
  'gl',
  'json',
  'lsp',
  'platform',
  'project',
  'render',
  'render/pipelines/forward',
  'render/pipelines/urp',
  'scene',
]
  subdir('src' / directory)
endforeach

core = declare_dependency(
  link_with: static_library(
    'shadelab-core',
    core_sources,
    include_directories: src_include,
    dependencies: core_dependencies,
  ),
  include_directories: src_include,
  dependencies: [core_dependencies, executable_settings],
)

# Meson puts an executable in the build directory that mirrors its meson.build, so the two commands
# are declared here, from what their directories describe.
commands = {}
subdir('src/cli')
subdir('src/viewer')
built_commands = []
foreach name, description : commands
  built_commands += executable(name, kwargs: description, install: true)
endforeach

subdir('tools')
if get_option('tests').allowed()
  subdir('tests')
endif
