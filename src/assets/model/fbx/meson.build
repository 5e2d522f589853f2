core_sources += files(
  'deformers.c',
  'fbx.c',
  'geometry.c',
  'materials.c',
  'objects.c',
  'records.c',
)
