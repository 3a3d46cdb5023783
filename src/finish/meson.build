sources += files('bayer.c', 'blue_noise.c', 'cutout.c', 'finish.c', 'halftone.c', 'screen.c', 'separation.c', 'wash.c')
