// Finding the font that --font names. The caller holds the module's text lock.
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

typedef struct {
    PangoContext *context;
    char *family;
    bool has_bold; // without one, bold would be faked by smearing the regular
} SpFont;

// An installed family or a font file. It is loaded once, and lasts as long as the process.
const SpFont *sp_font_find(const char *name, GError **error);

// A checksum of the file that a font was loaded from.
const char *sp_font_checksum(PangoFont *font);
