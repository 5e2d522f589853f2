core_sources += files(
  'builder.c',
  'constant_folding.c',
  'intrinsics.c',
  'loop_bounds.c',
  'signature.c',
  'target.c',
  'tree.c',
  'types.c',
  'uniforms.c',
)
