// What the readers of each form of palette file share. Private to this folder.
#pragma once

#include "color/palette_file.h"

typedef struct {
    const char *path;
    GArray *items; // of SpPaletteItem
} SpPaletteReader;

// An item as a file has it. The strings are borrowed; those the file leaves out are NULL or empty.
typedef struct {
    const char *name;
    const char *seed;
    SpPalette palette;
} SpPaletteEntry;

// Refuses too many entries. A reader asks before it parses their colours, which takes far longer.
bool sp_reader_check_count(const SpPaletteReader *reader, size_t count, GError **error);

// Checks an entry and adds it. Its errors start with `place`.
bool sp_reader_add(SpPaletteReader *reader, const SpPaletteEntry *entry, const char *place,
                   GError **error);

// The same for an entry on a line of the file.
bool sp_reader_add_at(SpPaletteReader *reader, const SpPaletteEntry *entry, int line,
                      GError **error);

// Puts "FILE:LINE: " before the error's message. Returns false.
bool sp_reader_blame(const SpPaletteReader *reader, int line, GError **error);

// Whether a line holds nothing to read: it is empty, a comment, or a rule like "-----".
bool sp_is_filler(const char *line);

// Whether `text` can only be meant as colours, right or wrong: unlike "Coral", "bad" or "2024".
bool sp_is_color_code(const char *text);

// The number of colours in `text`; 0 if it is anything else.
int sp_count_colors(const char *text);

bool sp_read_json_palettes(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_table_palettes(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_gimp_palette(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_line_palettes(SpPaletteReader *reader, const char *text, GError **error);
