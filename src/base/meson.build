core_sources += files(
  'arena.c',
  'diag.c',
  'embedded.c',
  'map.c',
  'serializer.c',
  'number_format.c',
  'source.c',
  'str.c',
  'suggest.c',
  'vector_math.c',
)
