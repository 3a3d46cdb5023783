sources += files(
  'blend.c',
  'enlarge.c',
  'ink_levels.c',
  'measure.c',
  'picture.c',
  'plane.c',
  'screen.c',
  'scrim.c',
  'yuv.c',
)
