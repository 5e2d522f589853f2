unit_tests += {'shaderlab': files('test_shaderlab.c')}
