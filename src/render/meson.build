sources += files('frame.c', 'renderer.c', 'spool.c')
