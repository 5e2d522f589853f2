here = meson.current_source_dir()
embedded_files = custom_target(
  'embedded-files',
  output: 'embedded_files.c',
  depfile: 'embedded_files.d',
  command: [
    python, files('../tools/embed.py'), '@OUTPUT@', '@DEPFILE@',
    here / 'include', here / 'builtin', here / 'templates', here / 'urp', here / 'shadergraph',
  ],
)
