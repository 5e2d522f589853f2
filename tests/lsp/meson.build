unit_tests += {'lsp': files('test_server.c')}
