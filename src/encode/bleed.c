#include "encode/bleed.h"

enum { BLOCK_PX = 4 };

// A transparent ink gets the colour of the nearest visible one in the palette, since a dither puts
// those two side by side.
static void bleed_inks(SpPalette *inks)
{
    for (int i = 0; i < inks->count; i++) {
        if (inks->colors[i].a > 0)
            continue;
        int nearest = -SP_PALETTE_MAX;
        for (int j = 0; j < inks->count; j++)
            if (inks->colors[j].a > 0 && abs(j - i) < abs(nearest - i))
                nearest = j;
        if (nearest >= 0) {
            inks->colors[i] = inks->colors[nearest];
            inks->colors[i].a = 0;
        }
    }
}

// The mean colour in and around a block, weighted by alpha; or black if nothing there is visible.
static SpColor mean_around(const SpPlane *plane, int left, int top)
{
    int r = 0, g = 0, b = 0, weight = 0;
    for (int y = MAX(top - 2, 0); y < MIN(top + BLOCK_PX + 2, plane->rect.height); y++) {
        const SpColor *row = sp_plane_row(plane, y);
        for (int x = MAX(left - 2, 0); x < MIN(left + BLOCK_PX + 2, plane->rect.width); x++) {
            r += row[x].r * row[x].a;
            g += row[x].g * row[x].a;
            b += row[x].b * row[x].a;
            weight += row[x].a;
        }
    }
    return weight ? (SpColor){r / weight, g / weight, b / weight, 0} : (SpColor){0};
}

static void bleed_block(SpPlane *plane, int left, int top)
{
    SpColor fill = {.a = 1}; // not worked out yet
    for (int y = top; y < MIN(top + BLOCK_PX, plane->rect.height); y++) {
        SpColor *row = sp_plane_row(plane, y);
        for (int x = left; x < MIN(left + BLOCK_PX, plane->rect.width); x++)
            if (row[x].a == 0)
                row[x] = fill = fill.a ? mean_around(plane, left, top) : fill;
    }
}

SpPicture sp_bleed(const SpPicture *picture)
{
    SpPicture bled = *picture;
    if (picture->kind != SP_PICTURE_PIXELS) {
        sp_plane_ref(bled.plane);
        bleed_inks(&bled.inks);
        return bled;
    }
    bled.plane = sp_plane_new(SP_PLANE_RGBA8, picture->plane->rect);
    sp_plane_paste(bled.plane, picture->plane);
    for (int top = 0; top < bled.size_px.height; top += BLOCK_PX)
        for (int left = 0; left < bled.size_px.width; left += BLOCK_PX)
            bleed_block(bled.plane, left, top);
    return bled;
}
