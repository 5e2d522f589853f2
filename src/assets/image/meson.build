core_sources += files(
  'block_compression.c',
  'bmp.c',
  'dds.c',
  'exr.c',
  'image.c',
  'image_reader.c',
  'import_conversion.c',
  'layer_layout.c',
  'pixel_encoding.c',
  'png_reader.c',
  'png_writer.c',
  'psd.c',
  'stb_reader.c',
  'tiff.c',
  'webp.c',
)
core_dependencies += [
  stb,
  dependency('libdeflate', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
]
# These are loaded when a file needs them, so only their headers are used here.
foreach library : ['libtiff-4', 'libwebpmux', 'OpenEXR']
  core_dependencies += dependency(library, include_type: 'system').partial_dependency(compile_args: true)
endforeach
