core_sources += files(
  'debugger.c',
  'engine.c',
  'fragment_tracer.c',
  'test_texture.c',
)
