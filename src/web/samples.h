// A picture cut down to the pixels that measuring it needs, and the mean colour of its areas.
#pragma once

#include "frame/picture.h"

typedef struct {
    SpSize size;
    int area_side; // in samples: dots this close together are seen as their average
    uint8_t *rgb;
} SpSamples;

// A part of the frame, in fractions of its width and height from the top left.
typedef struct {
    double x, y, width, height;
} SpBox;

// What each 8-bit level counts for in a mean.
typedef struct {
    float of[256];
} SpCurve;

typedef struct {
    float r, g, b;
} SpMean;

// `picture` is a whole frame.
SpSamples sp_samples_take(const SpPicture *picture, double dpr);
void sp_samples_clear(SpSamples *samples);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpSamples, sp_samples_clear)

// How many areas `rect` divides into, and the one at a place among them.
SpSize sp_areas_count(const SpSamples *samples, SpRect rect);
SpRect sp_areas_find(SpRect rect, SpSize count, int column, int row);

SpMean sp_samples_mean(const SpSamples *samples, SpRect rect, const SpCurve *curve);

// From sRGB levels to linear light.
SpCurve sp_curve_linear(void);

// WCAG's relative luminance of a mean in linear light.
static inline float sp_mean_luminance(SpMean mean)
{
    return 0.2126F * mean.r + 0.7152F * mean.g + 0.0722F * mean.b;
}
