unit_tests += {'base-text': files('test_text.c')}
unit_tests += {'base-diagnostics': files('test_diagnostics.c')}
