core_sources += files(
  'enum_names.c',
  'lexer.c',
  'parse_combiner.c',
  'parse_commands.c',
  'parse_properties.c',
  'properties.c',
  'shaderlab.c',
  'state.c',
  'tags.c',
)
