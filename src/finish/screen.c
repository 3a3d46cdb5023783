#include "finish/screen.h"

#include <math.h>
#include <string.h>

#include "base/simd.h"
#include "finish/separation.h"
#include "frame/enlarge.h"

static int choose_cell_px(const SpFinishParams *params, double usual_css)
{
    if (params->cell_css > 0)
        return MAX((int)lround(params->cell_css * params->dpr), 1);
    // An even cell lies on the chroma grid of 4:2:0 video.
    return 2 * MAX((int)floor(usual_css * params->dpr / 2 + 0.5), 1);
}

static void resolve_inks(SpFinish *finish, int square_px)
{
    finish->has_inks = true;
    bool enlarges = finish->shading_step_px > square_px && !finish->params.matches_color;
    finish->margin = enlarges ? SP_ENLARGE_MARGIN : 0;
    finish->blank.kind = SP_PICTURE_INKS;
    finish->blank.step_px = square_px / finish->pixel_px;
}

void sp_screen_resolve_cells(SpFinish *finish)
{
    SpSize size = finish->params.size_px;
    int cell = finish->cell_px = choose_cell_px(&finish->params, 1.5);
    int pixel = finish->pixel_px = finish->params.cell_pixels ? cell : 1;
    finish->has_square_cells = true;
    finish->shading_step_px = MAX(finish->shading_step_px / cell, 1) * cell;
    finish->blank.size_px =
        (SpSize){sp_divide_up(size.width, pixel), sp_divide_up(size.height, pixel)};
    resolve_inks(finish, cell);
}

void sp_screen_resolve_dots(SpFinish *finish, double usual_pitch_css)
{
    const int samples_across_a_dot = 4;
    finish->cell_px = choose_cell_px(&finish->params, usual_pitch_css);
    if (!finish->params.keeps_edges)
        finish->shading_step_px =
            MAX(finish->shading_step_px, finish->cell_px / samples_across_a_dot);
    resolve_inks(finish, 1);
}

SpPlane *sp_tile_new(int side)
{
    return sp_plane_new(SP_PLANE_TONE, (SpRect){0, 0, side, side});
}

void sp_tile_set_rank(SpPlane *tile, int place, int rank)
{
    double count = tile->rect.width * tile->rect.height;
    ((uint16_t *)tile->data)[place] = (uint16_t)((rank + 0.5) / count * 65536);
}

const SpPlane *sp_screen_tile(const SpFinishType *type, int cell_px)
{
    static GMutex mutex;
    static GData *tiles;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&mutex);
    g_autofree char *key = g_strdup_printf("%p %d", (const void *)type, cell_px);
    if (type->make_tile && !g_datalist_get_data(&tiles, key))
        g_datalist_set_data(&tiles, key, type->make_tile(cell_px));
    return g_datalist_get_data(&tiles, key);
}

// Jimenez's interleaved gradient noise, in fixed point, where overflow takes the fractional part.
SP_VECTORISED static void gradient_noise_row(int y, int width, uint16_t *row)
{
    const uint32_t along = (uint32_t)(0.06711056 * 0x1p32), down = (uint32_t)(0.00583715 * 0x1p32);
    const uint32_t gain = (uint32_t)(52.9829189 * 0x1p14);
    for (int x = 0; x < width; x++)
        row[x] = (((uint32_t)x * along + (uint32_t)y * down) >> 14) * gain >> 16;
}

void sp_screen_thresholds(const SpPlane *tile, int y, int width, uint16_t *row)
{
    if (!tile) {
        gradient_noise_row(y, width, row);
        return;
    }
    int side = tile->rect.width;
    for (int x = 0; x < width; x += side)
        memcpy(row + x, sp_plane_row(tile, y % side), MIN(side, width - x) * sizeof *row);
}

SP_VECTORISED static void print_row(const uint16_t *tones, const uint16_t *thresholds, int width,
                                    double gain, int last_ink, uint8_t *restrict inks)
{
    enum { MIDDLE = 1 << 15, GAIN_BITS = 12 };
    int32_t scale = (int32_t)(gain * (1 << GAIN_BITS));
    for (int x = 0; x < width; x++) {
        int32_t tone = MIDDLE + ((tones[x] - MIDDLE) * scale >> GAIN_BITS);
        // The floor on thresholds lets a full tone reach the last ink in every cell.
        inks[x] =
            (CLAMP(tone, 0, UINT16_MAX) * last_ink + MAX(thresholds[x], SP_PALETTE_MAX)) >> 16;
    }
}

SpPlane *sp_screen_print(const SpFinish *finish, const SpPlane *shaded, const SpPicture *picture)
{
    int square_px = picture->step_px * finish->pixel_px;
    SpRect rect = sp_finish_squares(finish, square_px, picture->top_px, picture->bottom_px);
    const SpPlane *tile = sp_screen_tile(finish->type, finish->cell_px);
    SpPlane *inks = sp_plane_new(SP_PLANE_INDEX, rect);
    g_autofree uint16_t *thresholds = g_new0(uint16_t, rect.width);
    g_autofree uint16_t *enlarged = g_new0(uint16_t, rect.width);
    g_autoptr(SpEnlarger) enlarger = NULL;
    g_autoptr(SpSeparation) separation =
        finish->params.matches_color ? sp_separation_for(&picture->inks) : NULL;
    int span = finish->shading_step_px / square_px;
    if (finish->margin > 0)
        enlarger = sp_enlarger_new(shaded, finish->shading_step_px,
                                   (SpChannel){.weights = {UINT16_MAX}}, square_px, rect.width);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        if (enlarger)
            sp_enlarger_row(enlarger, y, NULL, 16, enlarged);
        sp_screen_thresholds(tile, y, rect.width, thresholds);
        if (separation)
            sp_separation_print(separation, sp_plane_row(shaded, y / span), span, thresholds,
                                rect.width, sp_plane_row(inks, y));
        else
            print_row(enlarger ? enlarged : sp_plane_row(shaded, y), thresholds, rect.width,
                      finish->params.tone_gain, picture->inks.count - 1, sp_plane_row(inks, y));
    }
    return inks;
}

const SpFinishType sp_ign_finish = {.resolve = sp_screen_resolve_cells, .apply = sp_screen_print};

static uint16_t luma(uint32_t r, uint32_t g, uint32_t b)
{
    return (13933 * r + 46871 * g + 4732 * b) >> 16;
}

SpPlane *sp_tone_from_colors(const SpPlane *colors)
{
    SpPlane *tone = sp_plane_new(SP_PLANE_TONE, colors->rect);
    uint16_t *out = (uint16_t *)tone->data;
    const uint8_t *narrow = colors->data;
    const uint16_t *wide = (const uint16_t *)colors->data;
    size_t count = (size_t)colors->rect.width * colors->rect.height;
    if (colors->format == SP_PLANE_RGBA8)
        for (size_t i = 0; i < count; i++, narrow += 4)
            out[i] = luma(narrow[0] * 257, narrow[1] * 257, narrow[2] * 257);
    else
        for (size_t i = 0; i < count; i++, wide += 3)
            out[i] = luma(wide[0], wide[1], wide[2]);
    return tone;
}
