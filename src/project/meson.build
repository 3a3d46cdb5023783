sources += files('blame.c', 'project.c', 'lock.c')
