unit_tests += {
  'builtins-includes': files('test_includes.c'),
  'builtins-shaders': files('test_shaders.c'),
  'builtins-functions': files('test_functions.c', 'scene_fixture.c'),
  'builtins-lights': files('test_lights.c', 'scene_fixture.c'),
  'builtins-materials': files('test_materials.c', 'scene_fixture.c'),
}
