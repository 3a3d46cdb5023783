sources += files('bayer.c', 'blue_noise.c', 'finish.c', 'halftone.c', 'screen.c', 'wash.c')
