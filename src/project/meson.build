core_sources += files(
  'guid.c',
  'layout.c',
)
