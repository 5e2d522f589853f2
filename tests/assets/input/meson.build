unit_tests += {
  'input': files('test_input.c', '../../scene/scene_fixture.c'),
}
