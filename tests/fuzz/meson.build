# Each NAME.c is a libFuzzer target. The tests replay cases/NAME through it, with no libFuzzer.
fuzz_targets = ['shaderlab', 'shadergraph', 'lsp', 'preprocess', 'compiler', 'native', 'scene', 'image', 'gltf', 'obj', 'unity', 'fbx', 'label']

foreach name : fuzz_targets
  library = name == 'label' ? viewer_session : core
  if get_option('fuzzers')
    executable('fuzz-' + name, name + '.c', dependencies: library, link_args: '-fsanitize=fuzzer')
  endif
  test(
    'fuzz-cases-' + name,
    executable('replay-' + name, name + '.c', 'replay.c', dependencies: library),
    args: meson.current_source_dir() / 'cases' / name,
    env: test_environment,
  )
endforeach
