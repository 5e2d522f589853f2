core_sources += files(
  'batch_draws.c',
  'forward.c',
  'fusion_decision.c',
  'light_loop.c',
)
