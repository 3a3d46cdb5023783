sources += files(
  'blend.c',
  'change.c',
  'enlarge.c',
  'measure.c',
  'picture.c',
  'plane.c',
  'yuv.c',
)
