sources += files('browser.c', 'import.c', 'local.c', 'record.c')
