sources += files('template.c')
