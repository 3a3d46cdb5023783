module_dir = get_option('libdir') / 'shaderpress'
includes = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
libm = cc.find_library('m')

# Each folder adds its files and libraries to these.
sources = []
libraries = [glib, libm, dependency('threads'), dependency('jansson')]

subdir('base')
subdir('color')
subdir('glsl')
subdir('job')
subdir('frame')
subdir('vector')
subdir('finish')
subdir('image')
subdir('gl')
subdir('encode')
subdir('file')
subdir('render')
subdir('loop')
subdir('run')
subdir('web')
subdir('import')
subdir('project')
subdir('cli')

core_library = static_library('core', sources, include_directories: includes, dependencies: libraries)
core = declare_dependency(
  link_whole: core_library,
  sources: get_option('b_sanitize').contains('address') ? files('../tests/keep_loaded.c') : [],
  include_directories: includes,
  dependencies: libraries,
)

# The modules call back into the program, and are found through the run path.
shaderpress = executable(
  'shaderpress',
  'main.c',
  dependencies: core,
  export_dynamic: true,
  build_rpath: '$ORIGIN/encode:$ORIGIN/vector',
  install_rpath: '$ORIGIN/..' / module_dir,
  install: true,
)
