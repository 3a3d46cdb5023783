// An ordered list of colours, and the built-in named ones.
#pragma once

#include <jansson.h>

#include "color/color.h"

enum { SP_PALETTE_MAX = 16 };

typedef struct {
    int count;
    SpColor colors[SP_PALETTE_MAX];
} SpPalette;

// Parses 1 to SP_PALETTE_MAX colours in a list as people write it, or a coolors.co address.
bool sp_palette_parse(const char *text, SpPalette *palette, GError **error);

// The same, adding the colours to those already in `palette`.
bool sp_palette_append(SpPalette *palette, const char *text, GError **error);

// Adds the one colour that `text` holds.
bool sp_palette_add(SpPalette *palette, const char *text, GError **error);

// Finds a built-in palette by its name, in any letter case, or the one palette that "FILE" or
// "FILE#NAME,NAME" gives.
bool sp_palette_find(const char *text, SpPalette *palette, GError **error);

// The same, but from a stylesheet's dark theme if it has one.
bool sp_palette_find_dark(const char *text, SpPalette *palette, GError **error);

// Whether those two take `text` for a file: it has a dot or a slash.
bool sp_palette_is_file(const char *text);

// `count` colours spaced evenly along `palette`, from its first to its last, mixed in OKLab.
// A palette of that length comes back as it is.
SpPalette sp_palette_spread(const SpPalette *palette, int count);

// Mixes two palettes of one length, colour by colour.
SpPalette sp_palette_mix(const SpPalette *from, const SpPalette *to, double amount);

// The place of exactly this colour, or -1.
int sp_palette_place(const SpPalette *palette, SpColor color);

// The place of the colour that is most like `color`, in OKLab and alpha.
int sp_palette_nearest(const SpPalette *palette, SpColor color);

// Orders the colours dark to light.
void sp_palette_sort(SpPalette *palette);

bool sp_palette_is_opaque(const SpPalette *palette);

// A new array of hex colours.
json_t *sp_palette_json(SpPalette palette);
