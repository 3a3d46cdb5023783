// Colours a sharp look, whose shader gives each sample a tone and a hue of one byte each.
#pragma once

#include <stdbool.h>

#include "color/palette.h"
#include "frame/plane.h"

enum { SP_RAMP_LEVELS = 256 };

typedef struct {
    bool has_hues;                                  // or else only the first row is filled
    SpColor colors[SP_RAMP_LEVELS][SP_RAMP_LEVELS]; // by hue, then tone
} SpRamp;

// Enlarges a square RGB16 plane that has tone across and hue down. If `alphas` is not NULL, the
// colours are premultiplied by its first channel.
void sp_ramp_fill(SpRamp *ramp, const SpPlane *colors, const SpPlane *alphas);

// Samples in groups of 2x2. A group is four bytes: its upper two samples, then its lower two.
typedef struct {
    SpRect rect;                 // in groups
    int sample_px;               // each sample colours a square of this side
    const uint8_t *tones, *hues; // hues are read only if the ramp has them
} SpQuads;

// The groups of `sample_px` samples that cover `rect_px`.
SpRect sp_quads_cover(SpRect rect_px, int sample_px);

// An RGBA8 plane for `rect_px`, which the quads cover.
SpPlane *sp_ramp_apply(const SpRamp *ramp, const SpQuads *quads, SpRect rect_px);
