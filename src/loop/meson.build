sources += files('fade.c', 'period.c', 'planner.c', 'probe.c', 'seam.c', 'wipe.c', 'wrap.c')
