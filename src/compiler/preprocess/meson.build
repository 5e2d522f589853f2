core_sources += files(
  'atoms.c',
  'condition.c',
  'define.c',
  'directives.c',
  'expand.c',
  'lexer.c',
  'packages.c',
  'preprocess.c',
  'source_cache.c',
  'state.c',
  'token.c',
  'upgrade.c',
)
