#include <librsvg/rsvg.h>

#include "base/error.h"
#include "vector/module/module.h"

// Only later versions of librsvg define a clean-up under the type's own name.
typedef RsvgHandle Svg;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Svg, g_object_unref)

static bool fail_unreadable(GError *cause, GError **error)
{
    return sp_fail_input(error, "unreadable SVG: %s", g_strchomp(cause->message));
}

// With no base address, librsvg follows only data: addresses, and so reads no file or server.
static RsvgHandle *open_svg(GBytes *file, GError **error)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(file, &size);
    g_autoptr(GError) cause = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(data, size, &cause);
    if (svg)
        rsvg_handle_set_dpi(svg, 96); // as in CSS
    else
        fail_unreadable(cause, error);
    return svg;
}

static bool measure(RsvgHandle *svg, SpPoint *size, bool *is_stated, GError **error)
{
    gboolean has_view;
    RsvgRectangle view;
    *size = (SpPoint){0};
    *is_stated = rsvg_handle_get_intrinsic_size_in_pixels(svg, &size->x, &size->y);
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view, &view);
    if (!*is_stated && has_view)
        *size = (SpPoint){view.width, view.height};
    return (size->x > 0 && size->y > 0) ||
           sp_fail_input(error, "this SVG has no size; give it a viewBox, or a width and height");
}

bool sp_svg_measure(GBytes *file, SpPoint *size, bool *is_stated, GError **error)
{
    g_autoptr(Svg) svg = open_svg(file, error);
    return svg && measure(svg, size, is_stated, error);
}

bool sp_svg_draw(GBytes *file, SpPlane *plane, GError **error)
{
    g_autoptr(Svg) svg = open_svg(file, error);
    g_autoptr(GError) cause = NULL;
    SpPoint size;
    bool is_stated;
    if (!svg || !measure(svg, &size, &is_stated, error))
        return false;
    cairo_t *canvas = sp_canvas_start(plane);
    cairo_scale(canvas, plane->rect.width / size.x, plane->rect.height / size.y);
    rsvg_handle_render_document(svg, canvas, &(RsvgRectangle){0, 0, size.x, size.y}, &cause);
    sp_canvas_end(canvas, plane);
    return !cause || fail_unreadable(cause, error);
}
