// Enlarges a TONE plane, or one channel of an RGB16 plane, along a Catmull-Rom spline, and adds
// grain. Rows are cheapest in order.
#pragma once

#include "frame/picture.h"

// The samples that a plane must have beyond each edge.
enum { SP_ENLARGE_MARGIN = 2 };

// A channel's value is `offset` plus the weighted sum of red, green and blue, each on 0..1. For a
// TONE plane, only the first weight is used.
typedef struct {
    float weights[3];
    float offset;
} SpChannel;

typedef struct SpEnlarger SpEnlarger;

// The plane's samples are `step_px` apart, and the output's `span_px`.
SpEnlarger *sp_enlarger_new(const SpPlane *plane, int step_px, SpChannel channel, int span_px,
                            int width);
void sp_enlarger_free(SpEnlarger *enlarger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpEnlarger, sp_enlarger_free)

// Output row `y`, plus `grain` if that is not NULL, rounded into `samples` of 8 to 16 bits.
void sp_enlarger_row(SpEnlarger *enlarger, int y, const float *grain, int depth, void *samples);

// Row `y_px` of the grain, where `range` is the distance from black to white.
void sp_grain_row(const SpGrain *grain, int y_px, int width_px, float range, float *row);
