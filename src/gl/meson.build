libraries += [dependency('egl'), dependency('glesv2')]
sources += files('context.c', 'draw.c', 'look.c', 'source.c', 'watchdog.c')
subdir('shader')
