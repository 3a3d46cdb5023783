sources += files('bayer.c', 'blue_noise.c', 'cutout.c', 'finish.c', 'half.c', 'halftone.c', 'screen.c', 'separation.c', 'wash.c')
