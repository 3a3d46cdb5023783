sources += files(
  'builtin.c',
  'color.c',
  'css.c',
  'names.c',
  'palette.c',
  'palette_file.c',
  'read_json.c',
  'read_lines.c',
  'read_table.c',
  'reader.c',
  'table.c',
)
libraries += cc.find_library('csv', has_headers: 'csv.h')
