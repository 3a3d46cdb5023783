// Converts pictures to Y'CbCr. Smooth pictures, and inks in cells of an even size, are converted
// directly, without making RGB pixels first.
#include <math.h>
#include <string.h>

#include "base/bayer.h"
#include "base/pool.h"
#include "base/simd.h"
#include "frame/enlarge.h"
#include "frame/picture.h"

enum { BAND_ROWS = 16, DITHER_SIDE = 4, FRACTION_BITS = 16 };

// A frame is converted in parts, on the pool. Each has about this many pixels or more.
enum { PART_PX = 1 << 18 };

// Rows of luma, from an even one; the bottom is excluded.
typedef struct {
    const SpPicture *picture;
    const SpYuv *yuv;
    int top, bottom;
    SpTask *task;
} Part;

// The number of levels from a plane's lowest value to its highest. Full-range chroma has one fewer
// than luma, or pure blue and pure red would overflow.
static float range_of(int plane, const SpYuv *yuv)
{
    if (!yuv->is_bt601)
        return (float)((1 << yuv->depth) - (plane == SP_YUV_Y ? 1 : 2));
    return (float)((plane == SP_YUV_Y ? 219 : 224) << (yuv->depth - 8));
}

static SpChannel channel_of(int plane, const SpYuv *yuv)
{
    float kr = yuv->is_bt601 ? 0.299f : 0.2126f, kb = yuv->is_bt601 ? 0.114f : 0.0722f;
    float kg = 1 - kr - kb;
    const SpChannel unit[] = {
        [SP_YUV_Y] = {{kr, kg, kb}, yuv->is_bt601 ? 16 : 0},
        [SP_YUV_CB] = {{-kr / (2 - 2 * kb), -kg / (2 - 2 * kb), 0.5f}, 128},
        [SP_YUV_CR] = {{0.5f, -kg / (2 - 2 * kr), -kb / (2 - 2 * kr)}, 128},
    };
    SpChannel channel = unit[plane];
    for (int c = 0; c < 3; c++)
        channel.weights[c] *= range_of(plane, yuv);
    channel.offset *= (float)(1 << (yuv->depth - 8));
    return channel;
}

// A channel in fixed point, for the sum of `pixels` 8-bit colours.
typedef struct {
    int32_t r, g, b, offset;
} Weights;

static Weights weights_of(int plane, const SpYuv *yuv, int pixels)
{
    SpChannel channel = channel_of(plane, yuv);
    float one = 1 << FRACTION_BITS, scale = one / (float)(UINT8_MAX * pixels);
    int32_t r = lrintf(channel.weights[0] * scale), b = lrintf(channel.weights[2] * scale);
    // Green's weight absorbs the rounding of the other two. Otherwise grey would get a tint.
    int32_t all = lrintf((channel.weights[0] + channel.weights[1] + channel.weights[2]) * scale);
    return (Weights){r, all - r - b, b, lrintf((channel.offset + 0.5f) * one)};
}

static inline uint16_t apply(Weights weights, int r, int g, int b)
{
    return (weights.r * r + weights.g * g + weights.b * b + weights.offset) >> FRACTION_BITS;
}

static int span_of(int plane)
{
    return plane == SP_YUV_CB || plane == SP_YUV_CR ? 2 : 1;
}

static SpSize size_of(const SpYuv *yuv, int plane)
{
    return (SpSize){sp_divide_up(yuv->size_px.width, span_of(plane)),
                    sp_divide_up(yuv->size_px.height, span_of(plane))};
}

static uint8_t *row_of(const SpYuv *yuv, int plane, int y)
{
    return yuv->planes[plane] + (ptrdiff_t)y * yuv->strides[plane];
}

SP_VECTORISED static void store(const SpYuv *yuv, int plane, int y, const uint16_t *samples)
{
    int width = size_of(yuv, plane).width;
    uint8_t *restrict row = row_of(yuv, plane, y);
    if (yuv->depth > 8)
        memcpy(row, samples, width * sizeof *samples);
    else
        for (int x = 0; x < width; x++)
            row[x] = samples[x];
}

uint16_t sp_color_to_yuv(SpColor color, const SpYuv *yuv, int plane)
{
    return plane == SP_YUV_ALPHA ? color.a
                                 : apply(weights_of(plane, yuv, 1), color.r, color.g, color.b);
}

static void convert_inks(const Part *part, int plane)
{
    const SpPicture *picture = part->picture;
    const SpYuv *yuv = part->yuv;
    enum { STRIDE = 4 }; // samples written at once; the next cell overwrites any excess
    uint64_t runs[SP_PALETTE_MAX];
    for (int i = 0; i < picture->inks.count; i++)
        runs[i] = sp_color_to_yuv(picture->inks.colors[i], yuv, plane) * 0x0001000100010001ULL;
    SpSize size = size_of(yuv, plane);
    int step = picture->step_px / span_of(plane);
    g_autofree uint16_t *line = g_new0(uint16_t, size.width + step + STRIDE);
    int top = part->top / span_of(plane), bottom = sp_divide_up(part->bottom, span_of(plane));
    for (int y = top; y < bottom; y++) {
        const uint8_t *cell = sp_plane_row(picture->plane, y / step);
        for (int x = 0; (y == top || y % step == 0) && x < size.width; x += step, cell++)
            for (int i = 0; i < step; i += STRIDE)
                memcpy(line + x + i, &runs[*cell], sizeof *runs);
        store(yuv, plane, y, line);
    }
}

// The rows of an ordered dither, `width` samples each, centred on 0.
static float *dither_rows(float levels, int width)
{
    float *rows = g_malloc_n(width, DITHER_SIDE * sizeof *rows);
    for (int y = 0; y < DITHER_SIDE; y++) {
        for (int x = 0; x < width; x++) {
            int threshold =
                (2 * sp_bayer_rank(x, y, DITHER_SIDE) + 1) * 32768 / (DITHER_SIDE * DITHER_SIDE);
            rows[y * width + x] = levels * ((float)threshold / UINT16_MAX - 0.5f);
        }
    }
    return rows;
}

static void convert_smooth(const Part *part, int plane)
{
    const SpPicture *picture = part->picture;
    const SpYuv *yuv = part->yuv;
    SpSize size = size_of(yuv, plane);
    g_autoptr(SpEnlarger) enlarger = sp_enlarger_new(
        picture->plane, picture->step_px, channel_of(plane, yuv), span_of(plane), size.width);
    bool has_grain = plane == SP_YUV_Y && picture->grain.strength > 0;
    g_autofree float *grain = has_grain ? g_new(float, size.width) : NULL;
    g_autofree float *dither =
        yuv->dither_levels > 0 ? dither_rows(yuv->dither_levels, size.width) : NULL;
    for (int y = part->top / span_of(plane); y < sp_divide_up(part->bottom, span_of(plane)); y++) {
        if (grain)
            sp_grain_row(&picture->grain, y, size.width, range_of(SP_YUV_Y, yuv), grain);
        const float *added = dither ? dither + y % DITHER_SIDE * size.width : grain;
        sp_enlarger_row(enlarger, y, added, yuv->depth, row_of(yuv, plane, y));
    }
}

SP_VECTORISED static void luma_row(const uint8_t *rgba, int width, Weights weights,
                                   uint16_t *restrict out)
{
    for (int x = 0; x < width; x++) {
        uint32_t pixel;
        memcpy(&pixel, rgba + 4 * x, sizeof pixel);
        pixel = GUINT32_FROM_LE(pixel);
        out[x] = apply(weights, pixel & 0xff, pixel >> 8 & 0xff, pixel >> 16 & 0xff);
    }
}

// The chroma of 2x2 pixels. Red and blue are summed side by side in one word.
static inline uint16_t chroma_of(const uint32_t top[2], const uint32_t bottom[2], Weights weights)
{
    const uint32_t pixels[] = {top[0], top[1], bottom[0], bottom[1]};
    uint32_t red_blue = 0, green = 0;
    for (int i = 0; i < 4; i++) {
        red_blue += GUINT32_FROM_LE(pixels[i]) & 0xff00ff;
        green += GUINT32_FROM_LE(pixels[i]) & 0xff00;
    }
    return apply(weights, red_blue & 0xffff, green >> 8, red_blue >> 16);
}

SP_VECTORISED static void chroma_row(const uint32_t *top, const uint32_t *bottom, int width,
                                     Weights weights, uint16_t *restrict out)
{
    for (int x = 0; x < width / 2; x++)
        out[x] = chroma_of(top + 2 * x, bottom + 2 * x, weights);
    if (width % 2)
        out[width / 2] = chroma_of((uint32_t[]){top[width - 1], top[width - 1]},
                                   (uint32_t[]){bottom[width - 1], bottom[width - 1]}, weights);
}

static void convert_band(const uint32_t *band, int stride, int top, int rows, const SpYuv *yuv)
{
    int width = yuv->size_px.width;
    g_autofree uint16_t *line = g_new0(uint16_t, width);
    for (int y = 0; y < rows; y++) {
        const uint32_t *row = band + (size_t)y * stride;
        luma_row((const uint8_t *)row, width, weights_of(SP_YUV_Y, yuv, 1), line);
        store(yuv, SP_YUV_Y, top + y, line);
        for (int plane = SP_YUV_CB; y % 2 == 0 && plane <= SP_YUV_CR; plane++) {
            chroma_row(row, y + 1 < rows ? row + stride : row, width, weights_of(plane, yuv, 4),
                       line);
            store(yuv, plane, (top + y) / 2, line);
        }
        uint8_t *alpha = yuv->planes[SP_YUV_ALPHA] ? row_of(yuv, SP_YUV_ALPHA, top + y) : NULL;
        for (int x = 0; alpha && x < width; x++)
            alpha[x] = GUINT32_FROM_LE(row[x]) >> 24;
    }
}

static void convert_pixels(const Part *part)
{
    const SpPicture *picture = part->picture;
    int stride = picture->size_px.width;
    g_autofree uint32_t *band = g_new(uint32_t, stride * BAND_ROWS);
    for (int top = part->top; top < part->bottom; top += BAND_ROWS) {
        int rows = MIN(BAND_ROWS, part->bottom - top);
        sp_picture_read(picture, top, rows, 4, (uint8_t *)band);
        convert_band(band, stride, top, rows, part->yuv);
    }
}

static void *convert_part(void *data)
{
    const Part *part = data;
    const SpPicture *picture = part->picture;
    const SpYuv *yuv = part->yuv;
    if (picture->kind == SP_PICTURE_INKS && picture->step_px % 2 == 0) {
        for (int plane = SP_YUV_Y; plane <= (yuv->planes[SP_YUV_ALPHA] ? SP_YUV_ALPHA : SP_YUV_CR);
             plane++)
            convert_inks(part, plane);
    } else if (picture->kind == SP_PICTURE_SMOOTH) {
        for (int plane = SP_YUV_Y; plane <= SP_YUV_CR; plane++)
            convert_smooth(part, plane);
        for (int y = part->top; yuv->planes[SP_YUV_ALPHA] && y < part->bottom; y++)
            memset(row_of(yuv, SP_YUV_ALPHA, y), UINT8_MAX, yuv->size_px.width);
    } else {
        convert_pixels(part);
    }
    return NULL;
}

void sp_picture_to_yuv(const SpPicture *picture, const SpYuv *yuv)
{
    SpSize size = yuv->size_px;
    int rows = MAX(PART_PX / size.width, size.height / (sp_pool_size() - 1));
    rows = (rows / BAND_ROWS + 1) * BAND_ROWS;
    int count = sp_divide_up(size.height, rows);
    g_autofree Part *parts = g_new0(Part, count);
    for (int i = 0; i < count; i++) {
        parts[i] = (Part){picture, yuv, i * rows, MIN((i + 1) * rows, size.height), NULL};
        parts[i].task = sp_task_start(convert_part, &parts[i]);
    }
    // From the last, which is the least likely to have a worker yet.
    for (int i = count - 1; i >= 0; i--)
        sp_task_wait(parts[i].task);
}
