// Files of named palettes, in the forms that designers keep them in.
#pragma once

#include "color/palette.h"

enum { SP_MAX_PALETTE_ITEMS = 100000 };

typedef struct {
    char *name;  // as the user wrote it; never empty, and made up where the file gives none
    char *place; // for messages: "FILE:LINE" or "FILE: item 3"
    SpPalette palette;
    bool has_seed;
    uint32_t seed;
} SpPaletteItem;

// Every item of a file, as a non-empty array of SpPaletteItem that frees its items.
GArray *sp_palette_file_read(const char *path, GError **error);

// The same from text. `path` is for messages, the extension, and the name of a lone palette.
GArray *sp_palette_file_parse(const char *text, const char *path, GError **error);

// The built-in palettes, in the same form.
GArray *sp_palette_file_builtin(void);
