unit_tests += {
  'passes-loading': files('test_loading.c'),
  'passes-surface': files('test_surface.c', 'scene_fixture.c'),
  'passes-fixed': files('test_fixed_function.c', 'scene_fixture.c'),
}
unit_tests += {'shader-check': files('test_check.c')}
