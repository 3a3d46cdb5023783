foreach name : [
  'color',
  'frame',
  'frame_loop',
  'look_source',
  'names',
  'palette_file',
  'planner',
  'shader_source',
  'timeline',
  'values',
]
  unit = executable(f'test_@name@', f'unit/test_@name@.c', dependencies: core)
  test(name, unit, suite: 'unit', protocol: 'tap', timeout: 300)
endforeach

if get_option('fuzzers')
  foreach name : [
    'color',
    'image',
    'manifest',
    'names',
    'options',
    'palette_file',
    'preset',
    'project',
    'shader',
    'shader_inputs',
  ]
    executable(f'fuzz_@name@', f'fuzz/fuzz_@name@.c', dependencies: core, link_args: '-fsanitize=fuzzer')
  endforeach
endif

shared_module('faulty_driver', 'cli/faulty_driver.c', name_prefix: '', dependencies: dependency('dl'))
shared_module('faulty_codec', 'cli/faulty_codec.c', name_prefix: '', dependencies: dependency('dl'))

# The system's Python has the distribution's pytest, NumPy and Pillow.
system_python = find_program('/usr/bin/python3', 'python3')
here = meson.current_source_dir()
program = {'SHADERPRESS': shaderpress.full_path()}

test(
  'cli',
  system_python,
  args: ['-m', 'pytest', '-q', '-n', 'auto', '-p', 'no:cacheprovider', here / 'cli'],
  env: program,
  suite: 'cli',
  timeout: 1800,
)

# npm is looked up when the test runs: it may be installed after the build is set up.
test(
  'browser',
  find_program('env'),
  args: ['npm', 'test', '--silent'],
  workdir: here / 'browser',
  env: program,
  suite: 'browser',
  is_parallel: false,
  timeout: 1800,
)

add_test_setup(
  'sanitize',
  exclude_suites: 'browser',
  env: {
    'G_SLICE': 'always-malloc',
    # The leak check crashes on thread-local blocks of libraries that are loaded late.
    'ASAN_OPTIONS': 'verify_asan_link_order=0:intercept_tls_get_addr=0:exitcode=99',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + here / 'leaks.supp',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1:exitcode=99',
  },
)

benchmark('table', system_python, args: here / 'bench/bench.py', env: program, timeout: 0, verbose: true)
