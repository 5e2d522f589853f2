core_sources += files(
  'buffers.c',
  'cache.c',
  'executor.c',
  'meshes.c',
  'programs.c',
  'reflection_probe.c',
  'renderer.c',
  'srgb_copy.c',
  'state.c',
  'targets.c',
  'textures.c',
)
core_dependencies += glad
