libraries += [dependency('egl'), dependency('glesv2')]
sources += files()
subdir('shader')
