unit_tests += {
  'cli-action': files('shell.c', 'test_action.c'),
  'cli-commands': files('shell.c', 'test_commands.c'),
  'cli-compare': files('../../src/cli/compare.c', 'test_compare.c'),
  'cli-docs': files('shell.c', 'test_docs.c'),
  'cli-render': files('shell.c', 'test_render.c'),
  'cli-file-safety': files('shell.c', 'test_file_safety.c'),
  'cli-test-command': files('shell.c', 'test_test_command.c'),
}

test(
  'gallery-pictures',
  built_commands[0],
  args: ['test', 'scenes', '--report', meson.project_build_root() / 'report'],
  workdir: meson.project_source_root(),
  env: test_environment,
  timeout: 300,
)
