sources += files(
  'arguments.c',
  'batch.c',
  'bundle.c',
  'commands.c',
  'console.c',
  'doctor.c',
  'import.c',
  'list.c',
  'render.c',
  'report.c',
  'show.c',
)
