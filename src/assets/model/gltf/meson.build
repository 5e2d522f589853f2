core_sources += files(
  'document.c',
  'gltf.c',
  'material.c',
  'mesh.c',
)
