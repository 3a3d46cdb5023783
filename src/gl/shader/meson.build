sources += files(
  'automatic.c',
  'buffers.c',
  'canvas.c',
  'geometry.c',
  'history.c',
  'inputs.c',
  'link.c',
  'program.c',
  'readback.c',
  'sampler.c',
  'source.c',
  'uniform.c',
)
