core_sources += files(
  'assimp.c',
  'blend_shape.c',
  'import_subprocess.c',
  'merged_mesh.c',
  'mesh.c',
  'model.c',
  'model_material.c',
  'model_reader.c',
  'mtl.c',
  'obj.c',
  'primitive_charts.c',
  'primitives.c',
  'skin.c',
  'tangent_space.c',
  'text_encoding.c',
  'triangle_count.c',
  'triangulate.c',
  'weld.c',
)
# Loaded when a file needs it, so only its headers are used here.
core_dependencies += dependency('assimp', include_type: 'system').partial_dependency(compile_args: true)
subdir('gltf')
