tests_include = include_directories('..')
test_support = declare_dependency(
  link_with: static_library(
    'test-support',
    'fixture.c',
    'render_fixture.c',
    include_directories: tests_include,
    dependencies: [core, cmocka],
  ),
  include_directories: tests_include,
  dependencies: [core, cmocka],
)
