# The viewer's program parses its options with this too.
cli_options = declare_dependency(
  link_with: static_library('shadelab-options', 'options.c', 'readable_roots.c', dependencies: core),
  dependencies: core,
)

# Workers skip freeing and unloading at exit, unless a tool is watching for leaks or counting lines.
tears_down = get_option('b_sanitize') != 'none' or get_option('b_coverage')

cli_library = declare_dependency(
  link_with: static_library(
    'shadelab-cli',
    files(
      'bench.c',
      'check.c',
      'compare.c',
      'console.c',
      'contact_sheet.c',
      'debug.c',
      'glsl.c',
      'job.c',
      'new.c',
      'output.c',
      'output_names.c',
      'passes.c',
      'reference.c',
      'render.c',
      'report.c',
      'search.c',
      'sweep.c',
      'test.c',
      'view.c',
      'worker_pool.c',
    ),
    c_args: '-DSL_TEARS_DOWN=@0@'.format(tears_down.to_int()),
    dependencies: [cli_options, stb],
  ),
  dependencies: cli_options,
)

commands += {'shadelab': {'sources': files('main.c'), 'dependencies': cli_library}}
