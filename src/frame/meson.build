sources += files(
  'blend.c',
  'change.c',
  'enlarge.c',
  'fade.c',
  'measure.c',
  'picture.c',
  'plane.c',
  'ramp.c',
  'resize.c',
  'yuv.c',
)
