sources += files('blame.c', 'project.c', 'record.c')
