// What librsvg and Pango draw. They are slow to load, so the code that uses them, in module/, is a
// module. Its functions may run on several threads at once.
#pragma once

#include <stdbool.h>

#include "frame/plane.h"

// What the module exports, as `sp_vector_module`.
typedef struct {
    // The size that an SVG states in pixels. If it states none, `is_stated` is false, and the size
    // gives only its shape.
    bool (*measure_svg)(GBytes *file, SpPoint *size, bool *is_stated, GError **error);
    // Stretches an SVG over an RGBA8 plane, which it leaves premultiplied.
    bool (*draw_svg)(GBytes *file, SpPlane *plane, GError **error);
} SpVectorModule;

const SpVectorModule *sp_vector_load(GError **error);
