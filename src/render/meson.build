sources += files('card.c', 'clearing.c', 'frame.c', 'guess.c', 'predictor.c', 'renderer.c', 'spool.c', 'tweener.c')
