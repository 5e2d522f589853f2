core_sources += files(
  'framing.c',
  'material.c',
  'material_keywords.c',
  'scene.c',
  'shader_replacement.c',
  'urp_material.c',
  'urp_settings.c',
)
core_dependencies += dependency('libcjson')
