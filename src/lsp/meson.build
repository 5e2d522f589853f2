core_sources += files(
  'analysis.c',
  'completion.c',
  'documentation.c',
  'documents.c',
  'hover.c',
  'navigation.c',
  'references.c',
  'server.c',
  'shaderlab_completion.c',
  'text.c',
  'transport.c',
)
