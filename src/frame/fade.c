#include "frame/fade.h"

#include <string.h>

#include "base/hash.h"
#include "base/simd.h"
#include "frame/blend.h"
#include "frame/enlarge.h"
#include "frame/tiles.h"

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

static SpPlane *amounts_of(SpFade fade, SpRect rect)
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

static void dissolve_row(const SpMatte *matte, int y, SpColor *from, const SpColor *to)
{
    const SpPlane *amounts = matte->amounts;
    const SpCells *cells = matte->fade.cells;
    int side = cells->side, down = y - cells->y + side;
    // A cell goes by the amount at its top left corner.
    const uint16_t *corners = sp_plane_row(amounts, MAX(y - down % side, amounts->rect.y));
    uint32_t key = sp_hash(down / side + 1);
    int width = amounts->rect.width;
    for (int cell = 0, left = cells->x - side; left < width; cell++, left += side) {
        if (sp_hash(key + cell) % UINT16_MAX >= corners[MAX(left, 0)])
            continue;
        for (int x = MAX(left, 0); x < MIN(left + side, width); x++)
            from[x] = to[x];
    }
}

// Marks the planes that a run of amounts reads.
SP_VECTORISED static void mark_row(const uint16_t *amounts, int count, uint8_t *restrict first,
                                   uint8_t *restrict second)
{
    for (int x = 0; x < count; x += SP_TILE_SIDE) {
        uint16_t all = UINT16_MAX, any = 0;
        for (int i = x; i < MIN(x + SP_TILE_SIDE, count); i++) {
            all &= amounts[i];
            any |= amounts[i];
        }
        first[x / SP_TILE_SIDE] |= all != UINT16_MAX;
        second[x / SP_TILE_SIDE] |= any != 0;
    }
}

SpMatte sp_matte_make(SpFade fade, SpRect rect)
{
    int above = fade.cells ? MIN(fade.cells->side, rect.y) : 0;
    SpRect reach = {rect.x, rect.y - above, rect.width, rect.height + above};
    SpMatte matte = {
        fade, amounts_of(fade, reach), {sp_tiles_new(reach, false), sp_tiles_new(reach, false)}};
    for (int y = reach.y; y < reach.y + reach.height; y++)
        mark_row(sp_plane_row(matte.amounts, y), rect.width,
                 sp_plane_row(matte.shown[0], y / SP_TILE_SIDE),
                 sp_plane_row(matte.shown[1], y / SP_TILE_SIDE));
    // A cell follows its corner, which may lie in another tile.
    for (int grown = 1; fade.cells && grown < fade.cells->side; grown += SP_TILE_SIDE) {
        for (int i = 0; i < 2; i++) {
            g_autoptr(SpPlane) narrow = matte.shown[i];
            matte.shown[i] = sp_tiles_grow(narrow);
        }
    }
    return matte;
}

void sp_matte_clear(SpMatte *matte)
{
    g_clear_pointer(&matte->amounts, sp_plane_unref);
    g_clear_pointer(&matte->shown[0], sp_plane_unref);
    g_clear_pointer(&matte->shown[1], sp_plane_unref);
}

static void crossfade_row(const SpMatte *matte, int y, SpColor *from, const SpColor *to)
{
    const uint16_t *amounts = sp_plane_row(matte->amounts, y);
    const uint8_t *shows_from = sp_plane_row(matte->shown[0], y / SP_TILE_SIDE);
    const uint8_t *shows_to = sp_plane_row(matte->shown[1], y / SP_TILE_SIDE);
    int width = matte->amounts->rect.width;
    for (int x = 0, count; x < width; x += count) {
        int tile = x / SP_TILE_SIDE, end = tile + 1;
        while (end * SP_TILE_SIDE < width && shows_from[end] == shows_from[tile] &&
               shows_to[end] == shows_to[tile])
            end++;
        count = MIN(end * SP_TILE_SIDE, width) - x;
        if (!shows_from[tile])
            memcpy(from + x, to + x, count * sizeof *from);
        else if (shows_to[tile])
            sp_blend_pixels(from + x, to + x, amounts + x, count, x, y);
    }
}

void sp_matte_apply(const SpMatte *matte, SpPlane *from, const SpPlane *to)
{
    if (from->format != SP_PLANE_RGBA8) {
        float amount = sp_blend_ease((float)matte->fade.progress);
        g_auto(SpBlend) blend = {0};
        sp_blend_add(&blend, from, 1 - amount);
        sp_blend_add(&blend, to, amount);
        g_autoptr(SpPlane) mixed = sp_blend_result(&blend);
        sp_plane_paste(from, mixed);
        return;
    }
    for (int y = from->rect.y; y < from->rect.y + from->rect.height; y++) {
        if (matte->fade.cells)
            dissolve_row(matte, y, sp_plane_row(from, y), sp_plane_row(to, y));
        else
            crossfade_row(matte, y, sp_plane_row(from, y), sp_plane_row(to, y));
    }
}

SpPlane *sp_plane_fade(const SpPlane *from, const SpPlane *to, SpFade fade)
{
    g_auto(SpMatte) matte = sp_matte_make(fade, from->rect);
    SpPlane *plane = sp_plane_new(from->format, from->rect);
    sp_plane_paste(plane, from);
    sp_matte_apply(&matte, plane, to);
    return plane;
}
