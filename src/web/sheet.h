// The contact sheet of a batch: one page with every picture, its name and its swatches.
#pragma once

#include "color/palette.h"

typedef struct {
    const char *name;
    SpPalette palette;
    uint32_t seed;
    const char *path; // of its picture or video, relative to the sheet; not URL-encoded
} SpSheetItem;

// A whole HTML page that needs nothing but the items' files.
char *sp_sheet_html(const SpSheetItem *items, size_t count);
