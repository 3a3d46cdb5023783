// A smooth look on a transparent background. Colour and alpha are enlarged while they are
// premultiplied, which keeps the edges clean, and only then divided.
#include "finish/finish.h"
#include "frame/enlarge.h"

static void resolve(SpFinish *finish)
{
    finish->takes_alpha = true;
    finish->margin = SP_ENLARGE_MARGIN;
}

static SpPlane *apply(const SpFinish *finish, const SpPlane *shaded, const SpPicture *picture)
{
    SpPlane colors = *shaded;
    colors.rect.height /= 2;
    SpPlane alphas = colors;
    alphas.data += colors.stride * colors.rect.height;
    int width = picture->size_px.width;
    g_autofree uint16_t *rows = g_new(uint16_t, 4 * (size_t)width);
    SpEnlarger *enlargers[4];
    for (int c = 0; c < 4; c++) {
        SpChannel channel = {0};
        channel.weights[c % 3] = UINT16_MAX;
        enlargers[c] =
            sp_enlarger_new(c < 3 ? &colors : &alphas, finish->shading_step_px, channel, 1, width);
    }
    SpPlane *plane = sp_plane_new(
        SP_PLANE_RGBA8, sp_finish_squares(finish, 1, picture->top_px, picture->bottom_px));
    for (int y = picture->top_px; y < picture->bottom_px; y++) {
        for (int c = 0; c < 4; c++)
            sp_enlarger_row(enlargers[c], y, NULL, 16, rows + c * width);
        uint8_t *pixel = sp_plane_row(plane, y);
        for (int x = 0; x < width; x++, pixel += 4) {
            int alpha = rows[3 * width + x];
            pixel[3] = (alpha + 128) / 257;
            float scale = pixel[3] > 0 ? UINT8_MAX / (float)alpha : 0;
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)MIN((float)rows[c * width + x] * scale + 0.5f, UINT8_MAX);
        }
    }
    for (int c = 0; c < 4; c++)
        sp_enlarger_free(enlargers[c]);
    return plane;
}

const SpFinishType sp_cutout_finish = {.resolve = resolve, .apply = apply};
