sources += files('fade.c', 'period.c', 'planner.c', 'probe.c', 'seam.c', 'wrap.c')
