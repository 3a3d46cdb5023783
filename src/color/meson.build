sources += files('builtin.c', 'color.c', 'css.c', 'names.c', 'palette.c', 'palette_file.c')
