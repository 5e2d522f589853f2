unit_tests += {
  'language-cases': files('shader_runner.c', 'test_cases.c'),
  'language-random': files('shader_runner.c', 'random_expression.c', 'test_random.c'),
}
