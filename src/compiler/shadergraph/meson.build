core_sources += files(
  'calls.c',
  'document.c',
  'expressions.c',
  'generator.c',
  'node_table.c',
  'properties.c',
  'shadergraph.c',
  'target.c',
  'templates.c',
  'values.c',
)
