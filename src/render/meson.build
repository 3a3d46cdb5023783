sources += files('card.c', 'clearing.c', 'frame.c', 'renderer.c', 'spool.c')
