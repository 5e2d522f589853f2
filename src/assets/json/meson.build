core_sources += files(
  'effect_reader.c',
  'fields.c',
  'format.c',
  'material_reader.c',
  'material_writer.c',
  'model_reader.c',
  'references.c',
  'scene_reader.c',
  'value_reader.c',
)
