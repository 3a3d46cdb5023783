// WCAG 2.3.1 for an endless loop: no more than three general or red flashes in any second, over
// more than a quarter of any 10 degrees of view. Memory does not grow with the loop's length.
#pragma once

#include "web/samples.h"

typedef struct {
    double share;  // the most of any 10-degree field that flashes too often at once, 0..1
    double time_s; // where in the loop
    bool is_red;
} SpFlashing;

static inline bool sp_flashing_passes(SpFlashing flashing)
{
    return flashing.share <= 0.25;
}

typedef struct SpFlashes SpFlashes;

SpFlashes *sp_flashes_new(SpSize css_size, SpRate fps);
void sp_flashes_free(SpFlashes *flashes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpFlashes, sp_flashes_free)

// Takes the loop's frames in order.
void sp_flashes_add(SpFlashes *flashes, const SpSamples *frame);

// Follows the loop over its wrap, and gives the worst moment. It needs at least one frame.
SpFlashing sp_flashes_finish(SpFlashes *flashes);
