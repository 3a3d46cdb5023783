// The contact sheet of a batch: one page with every picture, its name and its swatches.
#pragma once

#include "base/geometry.h"
#include "color/palette.h"
#include "file/claim.h"

typedef struct {
    const char *name;
    SpPalette palette;
    uint32_t seed;
    const char *path; // of its picture or video, relative to the sheet; not URL-encoded
    SpSize size_px;
    const char *command; // that makes it again
} SpSheetItem;

// A whole HTML page, signed (see document.h), that needs nothing but the items' files.
char *sp_sheet_html(const SpSheetItem *items, size_t count);

// Who wrote the page `html`, which may be NULL.
SpOrigin sp_sheet_origin(const char *html);
