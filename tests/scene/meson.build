unit_tests += {
  'json': files('test_json.c'),
  'scene': files('test_scene.c', 'scene_fixture.c'),
  'material': files('test_material.c', 'scene_fixture.c'),
  'formats': files('test_formats.c', 'scene_fixture.c'),
}
