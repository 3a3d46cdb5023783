describe = executable('describe', 'describe.c', dependencies: core)
generator = files('generate.py')
templates = files(
  'completion.bash.in',
  'completion.zsh.in',
  'preset.schema.json.in',
  'project.schema.json.in',
)

foreach kind, place : {
  'bash': ['shaderpress', 'bash-completion/completions'],
  'zsh': ['_shaderpress', 'zsh/site-functions'],
  'fish': ['shaderpress.fish', 'fish/vendor_completions.d'],
  'preset_schema': ['preset.schema.json', 'shaderpress'],
  'project_schema': ['project.schema.json', 'shaderpress'],
}
  custom_target(
    kind,
    output: place[0],
    command: [python, generator, describe, kind],
    depend_files: templates,
    capture: true,
    install: true,
    install_dir: get_option('datadir') / place[1],
  )
endforeach

# These two are for scripts/portable.
custom_target(
  output: 'value-kinds.json',
  command: [python, generator, describe, 'value_kinds'],
  capture: true,
  build_by_default: true,
)
configure_file(
  input: 'npm/package.json.in',
  output: 'package.json',
  configuration: {'version': meson.project_version()},
)
