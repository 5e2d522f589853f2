unit_tests += {
  'mesh-primitives': files('test_primitives.c'),
  'gltf': files('test_gltf.c'),
  'model-objects': files('test_model_objects.c'),
}

# It needs assimp and FIFOs.
if not is_windows
  unit_tests += {'mesh-models': files('test_models.c')}
endif
