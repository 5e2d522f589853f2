core_sources += files(
  'cache.c',
  'importers.c',
  'loader.c',
  'model_materials.c',
  'model_objects.c',
  'pipeline.c',
)
