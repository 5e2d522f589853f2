core_sources += files(
  'input.c',
  'overrides.c',
  'preview.c',
)
