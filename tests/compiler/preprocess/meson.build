unit_tests += {'preprocess': files('test_preprocess.c')}
