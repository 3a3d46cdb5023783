sources += files(
  'batch.c',
  'budget.c',
  'clashes.c',
  'fields.c',
  'frames.c',
  'guard.c',
  'output.c',
  'queue.c',
  'run.c',
  'schedule.c',
  'stamp.c',
  'writer.c',
)
