sources += files('vector.c')

vector_libraries = []
foreach name, version : {'librsvg-2.0': '2.52', 'pangocairo': '1.50', 'pangoft2': '1.50'}
  vector_libraries += dependency(
    name,
    version: '>= ' + version,
    required: get_option('vector'),
    include_type: 'system',
    disabler: true,
  )
endforeach

shared_module(
  'shaderpress-vector',
  files('module/font.c', 'module/module.c', 'module/svg.c', 'module/text.c'),
  name_prefix: '',
  include_directories: includes,
  dependencies: [vector_libraries, glib, libm, dependency('jansson')],
  install: true,
  install_dir: module_dir,
)
