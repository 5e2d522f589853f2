foreach name : ['binary', 'components', 'material', 'material_editor', 'mesh', 'rendering', 'scene']
  unit_tests += {'unity-' + name: files('test_' + name + '.c', 'project_fixture.c')}
endforeach
