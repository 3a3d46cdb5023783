sources += files(
  'color.c',
  'css.c',
  'file/cells.c',
  'file/choice.c',
  'file/json.c',
  'file/lines.c',
  'file/reader.c',
  'file/stylesheet.c',
  'file/syntax.c',
  'file/table.c',
  'file/tailwind.c',
  'file/theme.c',
  'file/tokens.c',
  'names.c',
  'palette.c',
  'palette_file.c',
)
libraries += cc.find_library('csv', has_headers: 'csv.h')
