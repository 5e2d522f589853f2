unit_tests += {'project-layout': files('test_layout.c')}
