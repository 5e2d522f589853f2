unit_tests += {
  'render-geometry': files('test_geometry.c'),
  'render-planner': files('../gl/scene_fixture.c', 'test_planner.c'),
}

unit_tests += {
  'urp': files('../gl/scene_fixture.c', 'test_urp.c'),
  'urp-project': files('../gl/scene_fixture.c', 'test_urp_project.c'),
}
