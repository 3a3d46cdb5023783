#include "web/samples.h"

#include <math.h>

enum { AREA_CSS = 8, SMOOTH_SPACING_PX = 4 };

SpSamples sp_samples_take(const SpPicture *picture, double dpr)
{
    // One sample says all about a cell, and a smooth picture has no detail within its grid's step.
    // So this reads the same plane as a smaller picture, with fewer pixels to a step.
    SpPicture small = *picture;
    int step = picture->step_px;
    small.step_px = picture->kind == SP_PICTURE_SMOOTH ? sp_divide_up(step, SMOOTH_SPACING_PX) : 1;
    small.size_px = (SpSize){sp_divide_up(picture->size_px.width * small.step_px, step),
                             sp_divide_up(picture->size_px.height * small.step_px, step)};
    // Grain averages out over an area.
    small.grain.strength = 0;

    SpSamples samples = {
        .size = small.size_px,
        .area_side = MAX(1, (int)lround(AREA_CSS * dpr * small.step_px / step)),
        .rgb = g_malloc_n(small.size_px.height, (size_t)small.size_px.width * 3),
    };
    sp_picture_read(&small, 0, small.size_px.height, 3, samples.rgb);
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
