// Raw pixels for a pipe: 8-bit RGBA with straight alpha, top row first, frame after frame.
#include "encode/formats.h"

typedef struct {
    SpSink base;
    FILE *file;
} Rgba;

static bool write_band(SpSink *encoder, const SpPicture *picture, GError **error)
{
    size_t stride = (size_t)picture->size_px.width * 4;
    g_autofree uint8_t *strip = g_malloc_n(SP_STRIP_ROWS, stride);
    for (int top = picture->top_px; top < picture->bottom_px; top += SP_STRIP_ROWS) {
        int rows = MIN(SP_STRIP_ROWS, picture->bottom_px - top);
        sp_picture_read(picture, top, rows, 4, strip);
        if (!sp_write(((Rgba *)encoder)->file, strip, rows * stride, error))
            return false;
    }
    return true;
}

static void free_rgba(SpSink *encoder)
{
    g_free(encoder);
}

static SpSink *open_rgba(const SpEncoding *encoding G_GNUC_UNUSED, FILE *file,
                         GError **error G_GNUC_UNUSED)
{
    Rgba *self = g_new(Rgba, 1);
    *self = (Rgba){.base = {write_band, NULL, free_rgba}, .file = file};
    return &self->base;
}

const SpFormat sp_format_rgba = {
    .name = "rgba",
    .can_animate = true,
    .can_have_alpha = true,
    .takes_bands = true,
    .can_pipe = true,
    .stamp_tail_bytes = -1,
    .max_side_px = INT_MAX,
    .open = open_rgba,
};
