core_sources += files(
  'deferred.c',
  'geometry_pass.c',
  'light_pass.c',
)
