// Files of named palettes, in the forms that designers keep them in.
#pragma once

#include "color/palette.h"

enum { SP_MAX_PALETTE_ITEMS = 100000 };

typedef struct {
    char *name;  // as the user wrote it; never empty, and made up where the file gives none
    char *place; // for messages: "FILE:LINE" or "FILE: item 3"
    char *fault; // for the readers: why this colour cannot be used. NULL in every result
    SpPalette palette;
    bool has_seed;
    uint32_t seed;
    json_t *fields; // an object of strings, with its keys in lower case; NULL unless asked for
} SpPaletteItem;

// The palettes of a file, as a non-empty array of SpPaletteItem that frees its items. `source` is
// a path, or "PATH#NAME,NAME" to choose among the file's palettes or colours.
GArray *sp_palette_file_read(const char *source, GError **error);

// The same for a batch, whose items may leave their colours to the command. If it uses their
// fields, `field` names one in lower case, and the file is read as a list of posts: only what is
// plainly a colour is taken for one.
GArray *sp_palette_file_read_items(const char *source, const char *field, GError **error);

GArray *sp_palette_items_new(void);

// The first of these from text. The path is for messages, the extension, and the name of a lone
// palette.
GArray *sp_palette_file_parse(const char *text, const char *source, GError **error);

// The path in a `source`: all of it if a file has that name, or else what stands before the '#'.
char *sp_palette_file_path(const char *source);

// The built-in palettes, in the same form.
GArray *sp_palette_file_builtin(void);
