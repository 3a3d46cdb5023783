// What librsvg and Pango draw. They are slow to load, so the code that uses them, in module/, is a
// module. Its functions may run on several threads at once.
#pragma once

#include <stdbool.h>

#include "color/color.h"
#include "frame/plane.h"

#define SP_DEFAULT_FONT "Inter"

// Plain text, never markup, and how it is wrapped. An *em* is the size of the type.
typedef struct {
    char *words; // UTF-8
    char *font;  // a family or a file. Other installed fonts supply the glyphs that it lacks
    bool is_bold, breaks_words;
    double tracking_em, width_em;
} SpText;

typedef struct {
    int lines;
    double width_em; // of the longest
    bool is_right_to_left;
} SpTextShape;

typedef struct {
    SpPoint anchor;   // on the first baseline
    double alignment; // how much of each line lies left of the anchor, from 0 to 1
    double size_px, leading_px;
} SpTextPlace;

// What the module exports, as `sp_vector_module`.
typedef struct {
    // The size that an SVG states in pixels. If it states none, `is_stated` is false, and the size
    // gives only its shape.
    bool (*measure_svg)(GBytes *file, SpPoint *size, bool *is_stated, GError **error);
    // Stretches an SVG over an RGBA8 plane, which it leaves premultiplied.
    bool (*draw_svg)(GBytes *file, SpPlane *plane, GError **error);

    // Fails if the font or a glyph is missing. Adds the fonts' contents to `fonts`, unless NULL.
    bool (*measure_text)(const SpText *text, SpTextShape *shape, GChecksum *fonts, GError **error);
    // Fills an RGBA8 plane, premultiplied, with what it covers of a text that has been measured.
    void (*draw_text)(const SpText *text, const SpTextPlace *place, SpColor color, SpPlane *plane);
} SpVectorModule;

const SpVectorModule *sp_vector_load(GError **error);

// Whether the value of --font is a file: it has a slash, or a font's extension.
bool sp_font_is_file(const char *font);
