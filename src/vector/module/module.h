// What the files of the vector module share.
#pragma once

#include <cairo.h>

#include "vector/vector.h"

__typeof__(*((SpVectorModule *)NULL)->measure_svg) sp_svg_measure;
__typeof__(*((SpVectorModule *)NULL)->draw_svg) sp_svg_draw;
__typeof__(*((SpVectorModule *)NULL)->measure_text) sp_text_measure;
__typeof__(*((SpVectorModule *)NULL)->draw_text) sp_text_draw;

// Clears an RGBA8 plane, and starts to draw on it in the coordinates of its grid.
cairo_t *sp_canvas_start(SpPlane *plane);
// Frees the canvas, and leaves the plane premultiplied.
void sp_canvas_end(cairo_t *canvas, SpPlane *plane);
