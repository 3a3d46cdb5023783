libraries += [dependency('egl'), dependency('glesv2')]
sources += files('context.c', 'draw.c', 'image.c', 'look.c', 'source.c', 'watchdog.c')
subdir('shader')
