core_sources += files(
  'fusion.c',
  'graph.c',
  'interpolate.c',
  'interpret_expressions.c',
  'interpret_intrinsics.c',
  'interpret_statements.c',
  'interval_analysis.c',
  'lower.c',
  'node_expr.c',
)
