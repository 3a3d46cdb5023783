sources += files('sheet.c', 'template.c')
