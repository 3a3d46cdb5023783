// What the readers of each form of palette file share. Private to color/.
#pragma once

#include "color/file/syntax.h"
#include "color/palette_file.h"

// What a file's items are: whole palettes, swatches (named single colours) or a theme's variables.
// The chosen swatches or variables are joined into one palette.
typedef enum { SP_PALETTES, SP_SWATCHES, SP_THEME } SpPaletteContent;

typedef struct {
    const char *path;
    const char *choice; // what the user wrote after "FILE#", or empty
    bool prefers_dark;  // a stylesheet's dark theme, if it has one and the choice names no other
    GArray *items;      // of SpPaletteItem
    SpPaletteContent content;
    bool allows_no_colors; // an item may then leave its palette empty
    const char *field;     // one that the items should have, or NULL if their fields are not wanted
} SpPaletteReader;

// Makes the items swatches, if there are several and each is one colour with no seed.
void sp_reader_detect_swatches(SpPaletteReader *reader);

// The palettes that the reader's choice asks for, in its order.
GArray *sp_reader_choose(const SpPaletteReader *reader, GError **error);

// Says that one of `items` must be chosen, and how. Returns false.
bool sp_fail_several(const GArray *items, const char *path, GError **error);

// An item as a file has it. The strings are borrowed; those the file leaves out are NULL or empty.
typedef struct {
    const char *name;
    const char *seed;
    SpPalette palette;
    json_t *fields;
} SpPaletteEntry;

// Adds a field to an entry's `fields`, unless an earlier one has its name.
void sp_fields_add(json_t *fields, const char *name, const char *text);

// Refuses too many entries. A reader asks before it parses their colours, which takes far longer.
bool sp_reader_check_count(const SpPaletteReader *reader, size_t count, GError **error);

// "FILE:LINE", or "FILE" for line 0. The caller frees it.
char *sp_reader_place(const SpPaletteReader *reader, int line);

// Checks an entry and adds it. Its errors start with `place`.
bool sp_reader_add(SpPaletteReader *reader, const SpPaletteEntry *entry, const char *place,
                   GError **error);

// Puts "FILE:LINE: " before the error's message. Returns false.
bool sp_reader_prefix_error(const SpPaletteReader *reader, int line, GError **error);

// Whether a line holds nothing to read: it is empty, a comment, or a rule like "-----".
bool sp_is_blank_or_comment(const char *line);

// Whether `text` can only be meant as colours, right or wrong: unlike "Coral", "bad" or "2024".
bool sp_is_color_code(const char *text);

// The number of colours in `text`; 0 if it is anything else.
int sp_count_colors(const char *text);

bool sp_read_json_palettes(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_table_palettes(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_gimp_palette(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_line_palettes(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_stylesheet(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_tailwind_config(SpPaletteReader *reader, const char *text, GError **error);
bool sp_read_tokens(SpPaletteReader *reader, json_t *json, GError **error);
