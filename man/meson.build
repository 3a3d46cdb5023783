scdoc = find_program('scdoc', required: get_option('man'))
if scdoc.found()
  foreach page, section : {'shaderpress': '1', 'shaderpress-preset': '5', 'shaderpress-project': '5'}
    custom_target(
      input: f'@page@.@section@.scd',
      output: f'@page@.@section@',
      command: scdoc,
      feed: true,
      capture: true,
      install: true,
      install_dir: get_option('mandir') / f'man@section@',
    )
  endforeach
endif
