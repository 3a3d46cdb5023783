sources += files('claim.c', 'file.c')
