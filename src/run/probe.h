// Cheap looks at a job's animation, for planning its loop: a sparse grid of its true pixels.
#pragma once

#include "run/frame.h"

// After a draw fails, the rest are black and cost nothing, so a search checks `error` once, at its
// end.
typedef struct {
    SpStudio *studio;
    const SpJob *job;
    GError *error;
} SpProbe;

enum { SP_PROBE_TINY = 48 * 27, SP_PROBE_FAIR = 256 * 144 }; // counts of samples

// About `samples` samples of a moment, as an RGBA8 plane.
SpPlane *sp_probe_draw(SpProbe *probe, SpMoment moment, int samples);

// Up to 1024 pixels each way from the middle of the frame, none left out.
SpPlane *sp_probe_draw_closely(SpProbe *probe, SpMoment moment);

// The blocks of such a plane; see frame/measure.h.
SpPlane *sp_probe_blocks(SpPlane *plane, int side);
