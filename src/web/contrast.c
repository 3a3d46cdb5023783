#include "web/contrast.h"

#include <math.h>

typedef struct {
    double darkest, lightest; // luminances
    double worst;             // contrast
} Range;

SpContrast sp_contrast_start(SpColor text, SpBox box)
{
    // Every colour has at least 4.58:1 with the better of black and white, so a scrim always
    // exists.
    double luminance = sp_color_luminance(text);
    return (SpContrast){
        .text = text,
        .box = box,
        .worst = sp_contrast_ratio(1, 0),
        .scrim_is_dark = sp_contrast_ratio(luminance, 0) >= sp_contrast_ratio(luminance, 1),
    };
}

// Browsers blend sRGB levels. How they round varies, so this rounds against the text.
static SpCurve curve_under_scrim(bool is_dark, int percent)
{
    SpCurve linear = sp_curve_linear();
    SpCurve curve;
    for (int level = 0; level < 256; level++) {
        int kept = level * (100 - percent);
        curve.of[level] =
            linear.of[is_dark ? sp_divide_up(kept, 100) : (kept + 255 * percent) / 100];
    }
    return curve;
}

static SpRect box_in_samples(SpBox box, SpSize size)
{
    int x = MIN((int)lround(box.x * size.width), size.width - 1);
    int y = MIN((int)lround(box.y * size.height), size.height - 1);
    return (SpRect){x, y, CLAMP((int)lround(box.width * size.width), 1, size.width - x),
                    CLAMP((int)lround(box.height * size.height), 1, size.height - y)};
}

static Range measure(const SpContrast *contrast, const SpSamples *frame, int scrim_percent)
{
    SpCurve curve = curve_under_scrim(contrast->scrim_is_dark, scrim_percent);
    SpRect rect = box_in_samples(contrast->box, frame->size);
    SpSize count = sp_areas_count(frame, rect);
    double text = sp_color_luminance(contrast->text);
    Range range = {.darkest = 1, .worst = INFINITY};
    for (int row = 0; row < count.height; row++) {
        for (int column = 0; column < count.width; column++) {
            SpRect area = sp_areas_find(rect, count, column, row);
            double luminance = sp_mean_luminance(sp_samples_mean(frame, area, &curve));
            range.darkest = MIN(range.darkest, luminance);
            range.lightest = MAX(range.lightest, luminance);
            range.worst = fmin(range.worst, sp_contrast_ratio(text, luminance));
        }
    }
    return range;
}

// Only contrast on the scrim's side of the text counts, so that a stronger scrim never spoils an
// earlier frame.
static bool scrim_is_enough(const SpContrast *contrast, const SpSamples *frame)
{
    Range range = measure(contrast, frame, contrast->needed_percent);
    double text = sp_color_luminance(contrast->text);
    double nearest = contrast->scrim_is_dark ? MIN(range.lightest, text) : MAX(range.darkest, text);
    return sp_contrast_ratio(text, nearest) >= SP_CONTRAST_GOAL;
}

void sp_contrast_add(SpContrast *contrast, const SpSamples *frame)
{
    contrast->worst = fmin(contrast->worst, measure(contrast, frame, 0).worst);
    while (contrast->needed_percent < 100 && !scrim_is_enough(contrast, frame))
        contrast->needed_percent++;
}

int sp_contrast_scrim_percent(const SpContrast *contrast)
{
    return contrast->worst >= SP_CONTRAST_GOAL ? 0 : contrast->needed_percent;
}
