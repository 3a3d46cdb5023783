project(
  'shaderpress',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=3', 'buildtype=release'],
)

cc = meson.get_compiler('c')
python = find_program('python3')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DSP_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  # Fused multiply-adds would make output bytes depend on the processor.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-trapping-math',
  language: 'c',
)

subdir('src')
subdir('man')
subdir('packaging')
subdir('tests')
