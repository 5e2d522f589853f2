unit_tests += {'engine-debugger': files('test_debugger.c')}
