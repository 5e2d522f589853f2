unit_tests += {
  'fbx': files('test_fbx.c'),
}
