// Combining planes of one format and rectangle: for crossfades, motion blur and supersampling.
#pragma once

#include "color/color.h"
#include "frame/plane.h"

// A weighted sum. Colours add in linear light, weighted by their alpha; tones add as they are.
// Zero-initialise it.
typedef struct {
    SpPlaneFormat format;
    SpRect rect;
    float *sums;
} SpBlend;

// The weights of a blend must add up to 1.
void sp_blend_add(SpBlend *blend, const SpPlane *plane, float weight);
SpPlane *sp_blend_result(const SpBlend *blend);
void sp_blend_clear(SpBlend *blend);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpBlend, sp_blend_clear)

// A dither threshold of 0..255 for a pixel, from the R2 low-discrepancy sequence in fixed point.
static inline uint32_t sp_r2_threshold(uint32_t x, uint32_t y)
{
    return (x * 0xc13fa9a9U + y * 0x91e10da5U) >> 24;
}

// A little light shows strongly against dark, so a fade starts and ends gently.
static inline float sp_blend_ease(float amount)
{
    return amount * amount * (3 - 2 * amount);
}

// Mixes `count` pixels of `to` into `from`, in linear light. `amounts` says how much each takes, of
// 65535 and before easing. (x, y) is the place of the first, which sets the dither.
void sp_blend_pixels(SpColor *from, const SpColor *to, const uint16_t *amounts, int count, int x,
                     int y);
