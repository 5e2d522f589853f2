core_sources += files(
  'cookies.c',
  'draws.c',
  'features.c',
  'lights.c',
  'pass_selection.c',
  'post_processing.c',
  'shadows.c',
  'urp.c',
)
