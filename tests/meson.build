unit_files = run_command('ls', meson.current_source_dir() / 'unit', check: false).stdout().split()
foreach file : unit_files
  if file.startswith('test_')
    name = file.split('.')[0]
    test(name, executable(name, 'unit' / file, dependencies: core), suite: 'unit', protocol: 'tap')
  endif
endforeach
