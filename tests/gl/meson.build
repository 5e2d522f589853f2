unit_tests += {
  'gl-lights': files('scene_fixture.c', 'test_lights.c'),
  'gl-pipeline': files('scene_fixture.c', 'test_pipeline.c'),
  'gl-batching': files('scene_fixture.c', 'test_batching.c'),
  'gl-cameras': files('scene_fixture.c', 'test_cameras.c'),
  'gl-deferred': files('scene_fixture.c', 'test_deferred.c'),
  'gl-baked-lighting': files('scene_fixture.c', 'test_baked_lighting.c'),
}
