sources += files('clearing.c', 'frame.c', 'renderer.c', 'spool.c')
