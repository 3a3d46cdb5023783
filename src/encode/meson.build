sources += files(
  'animation.c',
  'avif.c',
  'bleed.c',
  'cells.c',
  'format.c',
  'gif.c',
  'jpeg.c',
  'mp4.c',
  'patch.c',
  'png.c',
  'quantize.c',
  'rgba.c',
  'seal.c',
  'video.c',
  'webm.c',
  'write.c',
  'y4m.c',
)
libraries += [
  dependency('libpng', include_type: 'system'),
  dependency('zlib'),
  dependency('libdeflate'),
  dependency('libjpeg'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('dl'),
  # A sanitizer's dlopen ignores the program's DT_RUNPATH, but follows the older DT_RPATH.
  declare_dependency(link_args: '-Wl,--disable-new-dtags'),
]

libwebp = dependency('libwebp', required: get_option('webp'))
libraries += libwebp
sources += files(libwebp.found() ? 'webp.c' : 'webp_missing.c')

ffmpeg = []
foreach name, version : {'libavcodec': '59.37', 'libavformat': '59.27', 'libavutil': '57.28'}
  ffmpeg += dependency(
    name,
    version: '>= ' + version,
    required: get_option('video'),
    include_type: 'system',
    disabler: true,
  )
endforeach

shared_module(
  'shaderpress-video',
  files(
    'av/av1.c',
    'av/av1_svt.c',
    'av/cabac.c',
    'av/codec.c',
    'av/codecs_string.c',
    'av/container.c',
    'av/encoder.c',
    'av/h264.c',
    'av/h264_copier.c',
    'av/h264_copy.c',
    'av/h264_level.c',
    'av/h264_matrix.c',
    'av/h264_slice.c',
    'av/open.c',
    'av/versions.c',
    'av/vp9.c',
  ),
  name_prefix: '',
  include_directories: includes,
  dependencies: [ffmpeg, glib, libm, dependency('dl')],
  install: true,
  install_dir: module_dir,
)
