unit_tests += {
  'glsl-text': files('test_text.c'),
  'glsl-values': files('test_values.c'),
  'glsl-tessellation': files('test_tessellation.c'),
  'glsl-stages': files('test_stages.c'),
}
