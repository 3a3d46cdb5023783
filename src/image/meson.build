sources += files('artwork.c', 'image.c', 'jpeg.c', 'noise.c', 'png.c', 'profile.c', 'svg.c')
libraries += [dependency('lcms2'), dependency('libjpeg'), dependency('libpng'), dependency('zlib')]

webp_reader = dependency('libwebpdemux', required: get_option('webp'))
if webp_reader.found()
  sources += files('webp.c')
  libraries += declare_dependency(
    dependencies: [webp_reader, dependency('libwebp')],
    compile_args: '-DSP_READS_WEBP',
  )
endif
