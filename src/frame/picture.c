#include "frame/picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/simd.h"
#include "frame/enlarge.h"

void sp_picture_clear(SpPicture *picture)
{
    g_clear_pointer(&picture->plane, sp_plane_unref);
}

SpPicture sp_picture_as_pixels(SpPicture picture)
{
    picture.kind = SP_PICTURE_PIXELS;
    picture.step_px = 1;
    return picture;
}

void sp_picture_flatten(SpPicture *picture)
{
    SpRect rect = {0, picture->top_px, picture->size_px.width,
                   picture->bottom_px - picture->top_px};
    SpPlane *plane = sp_plane_new(SP_PLANE_RGBA8, rect);
    sp_picture_read(picture, rect.y, rect.height, 4, plane->data);
    sp_plane_unref(picture->plane);
    *picture = sp_picture_as_pixels(*picture);
    picture->plane = plane;
}

SpPicture sp_picture_double(const SpPicture *picture)
{
    SpPicture doubled = *picture;
    SpSize size = {2 * picture->size_px.width, 2 * picture->size_px.height};
    doubled.size_px = size;
    doubled.bottom_px = size.height;
    if (picture->kind == SP_PICTURE_INKS) {
        doubled.step_px *= 2;
        sp_plane_ref(doubled.plane);
        return doubled;
    }
    doubled.plane = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, size.width, size.height});
    for (int y = 0; y < size.height; y++) {
        const SpColor *from = sp_plane_row(picture->plane, y / 2);
        SpColor *to = sp_plane_row(doubled.plane, y);
        for (int x = 0; x < size.width; x++)
            to[x] = from[x / 2];
    }
    return doubled;
}

SP_VECTORISED static void drop_alpha(const uint8_t *rgba, int width, uint8_t *restrict rgb)
{
    for (int x = 0; x < width; x++)
        for (int c = 0; c < 3; c++)
            rgb[3 * x + c] = rgba[4 * x + c];
}

static void copy_row(const void *rgba, int width, int channels, uint8_t *row)
{
    if (channels == 4)
        memcpy(row, rgba, (size_t)width * 4);
    else
        drop_alpha(rgba, width, row);
}

static void read_inks(const SpPicture *picture, int top_px, int rows, int channels, uint8_t *pixels)
{
    int width = picture->size_px.width, step = picture->step_px;
    g_autofree SpColor *line = g_new0(SpColor, width + step);
    for (int y = top_px; y < top_px + rows; y++, pixels += (size_t)width * channels) {
        if (y == top_px || y % step == 0) {
            const uint8_t *cell = sp_plane_row(picture->plane, y / step);
            for (int x = 0; x < width; x += step, cell++)
                for (int i = 0; i < step; i++)
                    line[x + i] = picture->inks.colors[*cell];
        }
        copy_row(line, width, channels, pixels);
    }
}

SP_VECTORISED static void interleave(const uint8_t *planar, size_t width, int channels,
                                     uint8_t *restrict row)
{
    const uint8_t *red = planar, *green = red + width, *blue = green + width;
    for (size_t x = 0; channels == 3 && x < width; x++)
        for (size_t c = 0; c < 3; c++)
            row[3 * x + c] = planar[c * width + x];
    for (size_t x = 0; channels == 4 && x < width; x++) {
        uint32_t pixel = GUINT32_TO_LE(red[x] | green[x] << 8 | blue[x] << 16 | 0xff000000);
        memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
}

// Scales a row of grain down to nothing within 4 levels of the ground.
SP_VECTORISED static void spare_ground(const uint8_t *planar, int width, SpColor ground,
                                       float *restrict grain)
{
    const uint8_t *red = planar, *green = red + width, *blue = green + width;
    for (int x = 0; x < width; x++) {
        int off =
            MAX(abs(red[x] - ground.r), MAX(abs(green[x] - ground.g), abs(blue[x] - ground.b)));
        grain[x] *= (float)MIN(off, 4) / 4;
    }
}

static void read_smooth(const SpPicture *picture, int top_px, int rows, int channels,
                        uint8_t *pixels)
{
    int width = picture->size_px.width;
    g_autofree float *grain = picture->grain.strength > 0 ? g_new(float, width) : NULL;
    g_autofree uint8_t *planar = g_new(uint8_t, 3 * width);
    SpEnlarger *enlargers[3];
    for (int c = 0; c < 3; c++) {
        SpChannel channel = {0};
        channel.weights[c] = UINT8_MAX;
        enlargers[c] = sp_enlarger_new(picture->plane, picture->step_px, channel, 1, width);
    }
    for (int y = top_px; y < top_px + rows; y++, pixels += (size_t)width * channels) {
        if (grain)
            sp_grain_row(&picture->grain, y, width, UINT8_MAX, grain);
        if (grain && picture->grain.spares_ground) {
            for (int c = 0; c < 3; c++)
                sp_enlarger_row(enlargers[c], y, NULL, 8, planar + c * width);
            spare_ground(planar, width, picture->grain.ground, grain);
        }
        for (int c = 0; c < 3; c++)
            sp_enlarger_row(enlargers[c], y, grain, 8, planar + c * width);
        interleave(planar, width, channels, pixels);
    }
    for (int c = 0; c < 3; c++)
        sp_enlarger_free(enlargers[c]);
}

void sp_picture_read(const SpPicture *picture, int top_px, int rows, int channels, uint8_t *pixels)
{
    int width = picture->size_px.width;
    switch (picture->kind) {
    case SP_PICTURE_INKS:
        read_inks(picture, top_px, rows, channels, pixels);
        break;
    case SP_PICTURE_SMOOTH:
        read_smooth(picture, top_px, rows, channels, pixels);
        break;
    case SP_PICTURE_PIXELS:
        for (int y = top_px; y < top_px + rows; y++, pixels += (size_t)width * channels)
            copy_row(sp_plane_row(picture->plane, y), width, channels, pixels);
        break;
    }
}
