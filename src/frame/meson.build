sources += files(
  'blend.c',
  'change.c',
  'enlarge.c',
  'fade.c',
  'lattice.c',
  'measure.c',
  'picture.c',
  'plane.c',
  'ramp.c',
  'resize.c',
  'tiles.c',
  'yuv.c',
)
