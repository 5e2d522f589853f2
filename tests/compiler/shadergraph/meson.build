unit_tests += {
  'shadergraph-nodes': files('graph_builder.c', 'test_nodes.c'),
  'shadergraph-files': files('graph_builder.c', 'test_graph_files.c'),
}
