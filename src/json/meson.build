core_sources += files(
  'edit.c',
  'json.c',
  'writer.c',
)
