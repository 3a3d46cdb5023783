// What librsvg and Pango draw. They are slow to load, so the code that uses them, in module/, is a
// module. Its functions may run on several threads at once.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

// A rectangle that need not lie on whole pixels.
typedef struct {
    double x, y, width, height;
} SpBox;

// What the module exports, as `sp_vector_module`.
typedef struct {
    // The size that an SVG states in pixels. If it states none, `is_stated` is false, and the size
    // gives only its shape.
    bool (*measure_svg)(GBytes *file, SpBox *size, bool *is_stated, GError **error);
    // Fills an RGBA8 plane, premultiplied, with what it covers of an SVG that lies at `place`.
    bool (*draw_svg)(GBytes *file, SpBox place, SpPlane *plane, GError **error);
} SpVectorModule;

const SpVectorModule *sp_vector_load(GError **error);
