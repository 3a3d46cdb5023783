#include "vector/module/module.h"

#include <string.h>

const SpVectorModule sp_vector_module = {
    .measure_svg = sp_svg_measure,
    .draw_svg = sp_svg_draw,
    .measure_text = sp_text_measure,
    .draw_text = sp_text_draw,
};

cairo_t *sp_canvas_start(SpPlane *plane)
{
    SpRect rect = plane->rect;
    memset(plane->data, 0, plane->stride * rect.height);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        plane->data, CAIRO_FORMAT_ARGB32, rect.width, rect.height, (int)plane->stride);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_translate(canvas, -rect.x, -rect.y);
    return canvas;
}

void sp_canvas_end(cairo_t *canvas, SpPlane *plane)
{
    cairo_destroy(canvas);
    uint32_t *pixels = (uint32_t *)plane->data;
    for (size_t i = 0; i < (size_t)plane->rect.width * plane->rect.height; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
}
