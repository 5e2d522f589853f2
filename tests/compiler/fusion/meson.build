unit_tests += {
  'fuse': files('test_fusion.c'),
  'fuse-gallery': files('test_gallery.c'),
  'fuse-meaning': files('test_equivalence.c', '../../language/random_expression.c'),
}
