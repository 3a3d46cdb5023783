#include "frame/fade.h"

#include "base/hash.h"
#include "base/simd.h"
#include "frame/blend.h"
#include "frame/enlarge.h"

// A little light shows strongly against dark, so a blend starts and ends gently.
static inline float ease(float amount)
{
    return amount * amount * (3 - 2 * amount);
}

// The wipe's starts, with its edges repeated for enlarging.
static SpPlane *starts_of(const SpWipe *wipe)
{
    enum { MARGIN = SP_ENLARGE_MARGIN, SIDE = SP_WIPE_SIDE + 2 * MARGIN, LAST = SP_WIPE_SIDE - 1 };
    SpPlane *plane = sp_plane_new(SP_PLANE_TONE, (SpRect){-MARGIN, -MARGIN, SIDE, SIDE});
    for (int y = -MARGIN; y < SIDE - MARGIN; y++) {
        uint16_t *row = sp_plane_row(plane, y);
        for (int x = -MARGIN; x < SIDE - MARGIN; x++)
            *row++ = wipe->starts[CLAMP(y, 0, LAST)][CLAMP(x, 0, LAST)] * 257;
    }
    return plane;
}

SpPlane *sp_fade_amounts(SpFade fade, SpRect rect)
{
    SpPlane *amounts = sp_plane_new(SP_PLANE_TONE, rect);
    if (fade.wipe->region_px == 0) {
        for (size_t i = 0; i < (size_t)rect.width * rect.height; i++)
            ((uint16_t *)amounts->data)[i] = (uint16_t)(fade.progress * UINT16_MAX + 0.5);
        return amounts;
    }
    // The enlarger's clamp to 0..65535 is the start and the end of each region's turn.
    float share = fade.wipe->share;
    SpChannel channel = {{-UINT16_MAX * (1 - share) / share},
                         UINT16_MAX * (float)fade.progress / share};
    g_autoptr(SpPlane) starts = starts_of(fade.wipe);
    g_autoptr(SpEnlarger) enlarger =
        sp_enlarger_new(starts, fade.wipe->region_px, channel, fade.step_px, rect.width);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        sp_enlarger_row(enlarger, y, NULL, 16, sp_plane_row(amounts, y));
    return amounts;
}

SP_VECTORISED static void ease_row(const uint16_t *amounts, int count, float *restrict eased)
{
    for (int i = 0; i < count; i++)
        eased[i] = ease((float)amounts[i] / UINT16_MAX);
}

static void dissolve_row(const SpColor *const choices[2], const SpPlane *amounts,
                         const SpCells *cells, int y, SpColor *row)
{
    int side = cells->side, down = y - cells->y + side;
    // A cell goes by the amount at its top left corner.
    const uint16_t *corners = sp_plane_row(amounts, MAX(y - down % side, amounts->rect.y));
    uint32_t key = sp_hash(down / side + 1);
    for (int x = 0; x < amounts->rect.width; x++) {
        int across = x - cells->x + side;
        uint32_t threshold = sp_hash(key + across / side) % UINT16_MAX;
        row[x] = choices[threshold < corners[MAX(x - across % side, 0)]][x];
    }
}

SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, SpFade fade)
{
    if (from->format != SP_PLANE_RGBA8) {
        g_auto(SpBlend) blend = {0};
        sp_blend_add(&blend, from, 1 - ease((float)fade.progress));
        sp_blend_add(&blend, to, ease((float)fade.progress));
        return sp_blend_result(&blend);
    }
    SpRect rect = from->rect;
    SpPlane *plane = sp_plane_new(from->format, rect);
    int above = fade.cells ? MIN(fade.cells->side, rect.y) : 0;
    g_autoptr(SpPlane) amounts =
        sp_fade_amounts(fade, (SpRect){0, rect.y - above, rect.width, rect.height + above});
    g_autofree float *eased = g_new(float, rect.width);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const SpColor *rows[] = {sp_plane_row(from, y), sp_plane_row(to, y)};
        if (fade.cells) {
            dissolve_row(rows, amounts, fade.cells, y, sp_plane_row(plane, y));
        } else {
            ease_row(sp_plane_row(amounts, y), rect.width, eased);
            sp_blend_pixels(rows[0], rows[1], eased, rect.width, rect.x, y, sp_plane_row(plane, y));
        }
    }
    return plane;
}
