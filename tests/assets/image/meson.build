unit_tests += {
  'image': files('test_image.c'),
}
