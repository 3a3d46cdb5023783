sources += files('assets.c', 'error.c', 'module.c', 'pool.c', 'text.c')
sources += custom_target(
  'assets',
  output: 'asset_table.c',
  depfile: 'asset_table.d',
  command: [
    python, files('embed.py'), '@OUTPUT@', '@DEPFILE@', meson.project_source_root(),
    'presets', 'shaders', 'templates',
  ],
)
