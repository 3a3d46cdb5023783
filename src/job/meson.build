sources += files(
  'command_line.c',
  'flow.c',
  'job.c',
  'look.c',
  'names.c',
  'option_types.c',
  'options.c',
  'parameter.c',
  'preset.c',
  'request.c',
  'timeline.c',
  'values.c',
)
