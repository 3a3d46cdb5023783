sources += files('code.c', 'include.c', 'library.c')
