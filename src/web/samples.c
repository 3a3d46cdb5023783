#include "web/samples.h"

#include <math.h>
#include <string.h>

enum { AREA_CSS = 8, BAND_ROWS = 32 };

static int stride_px(const SpPicture *picture)
{
    // One pixel says all about a cell, and a smooth picture has no detail to miss.
    if (picture->kind == SP_PICTURE_INKS)
        return picture->step_px;
    return picture->kind == SP_PICTURE_SMOOTH ? 2 : 1;
}

SpSamples sp_samples_take(const SpPicture *picture, double dpr)
{
    SpSize size_px = picture->size_px;
    int stride = stride_px(picture);
    SpSamples samples = {
        .size = {sp_divide_up(size_px.width, stride), sp_divide_up(size_px.height, stride)},
        .area_side = MAX(1, (int)lround(AREA_CSS * dpr / stride)),
    };
    samples.rgb = g_malloc_n(samples.size.height, (size_t)samples.size.width * 3);

    size_t row_bytes = (size_t)size_px.width * 3;
    g_autofree uint8_t *band = g_malloc_n(BAND_ROWS, row_bytes);
    uint8_t *out = samples.rgb;
    for (int y = 0, top = -BAND_ROWS; y < size_px.height; y += stride) {
        if (y >= top + BAND_ROWS) {
            top = y;
            sp_picture_read(picture, top, MIN(BAND_ROWS, size_px.height - top), 3, band);
        }
        const uint8_t *row = band + (y - top) * row_bytes;
        for (size_t x = 0; x < row_bytes; x += (size_t)stride * 3, out += 3)
            memcpy(out, row + x, 3);
    }
    return samples;
}

void sp_samples_clear(SpSamples *samples)
{
    g_clear_pointer(&samples->rgb, g_free);
}

SpSize sp_areas_count(const SpSamples *samples, SpRect rect)
{
    return (SpSize){MAX(1, rect.width / samples->area_side),
                    MAX(1, rect.height / samples->area_side)};
}

SpRect sp_areas_find(SpRect rect, SpSize count, int column, int row)
{
    int left = rect.width * column / count.width;
    int top = rect.height * row / count.height;
    return (SpRect){rect.x + left, rect.y + top, rect.width * (column + 1) / count.width - left,
                    rect.height * (row + 1) / count.height - top};
}

SpMean sp_samples_mean(const SpSamples *samples, SpRect rect, const SpCurve *curve)
{
    SpMean sum = {0};
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *rgb = samples->rgb + ((size_t)y * samples->size.width + rect.x) * 3;
        for (int x = 0; x < rect.width; x++, rgb += 3) {
            sum.r += curve->of[rgb[0]];
            sum.g += curve->of[rgb[1]];
            sum.b += curve->of[rgb[2]];
        }
    }
    float count = (float)rect.width * (float)rect.height;
    return (SpMean){sum.r / count, sum.g / count, sum.b / count};
}

SpCurve sp_curve_linear(void)
{
    SpCurve curve;
    for (int level = 0; level < 256; level++)
        curve.of[level] = (float)sp_srgb_to_linear(level / 255.0);
    return curve;
}
