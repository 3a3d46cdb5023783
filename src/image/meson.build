sources += files('image.c', 'jpeg.c', 'noise.c', 'png.c')
libraries += [dependency('libjpeg'), dependency('libpng')]

webp_reader = dependency('libwebpdemux', required: get_option('webp'))
if webp_reader.found()
  sources += files('webp.c')
  libraries += declare_dependency(
    dependencies: [webp_reader, dependency('libwebp')],
    compile_args: '-DSP_READS_WEBP',
  )
endif
