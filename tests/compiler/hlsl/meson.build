unit_tests += {
  'hlsl-tree': files('checker_fixture.c', 'test_tree.c'),
  'hlsl-errors': files('checker_fixture.c', 'test_errors.c'),
  'hlsl-prefixes': files('test_prefixes.c'),
}
