// Cheap looks at a job's animation, for planning its loop: a sparse grid of its true pixels.
#pragma once

#include "render/frame.h"

// After a draw fails, the rest are black and cost nothing, so a search checks `error` once, at its
// end.
typedef struct {
    SpRenderer *renderer;
    const SpJob *job;
    GError *error;
} SpProbe;

// Counts of samples. The last takes every pixel of a frame of up to 4096 pixels a side.
enum { SP_PROBE_TINY = 48 * 27, SP_PROBE_FAIR = 128 * 72, SP_PROBE_WHOLE = 4096 * 4096 };

// The spacing of that many samples.
int sp_probe_step_px(const SpJob *job, int samples);

// About `samples` samples of a moment, as an RGBA8 plane.
SpPlane *sp_probe_draw(SpProbe *probe, SpMoment moment, int samples);

// Like SP_PROBE_WHOLE, but a large frame takes every second pixel each way, and repeats it. That
// still shows anything 3 pixels wide at its full strength.
SpPlane *sp_probe_draw_finely(SpProbe *probe, SpMoment moment);

// The samples of SP_PROBE_WHOLE that lie within `part`.
SpPlane *sp_probe_draw_part(SpProbe *probe, SpMoment moment, SpRect part);

// Up to 1024 pixels each way from the middle of the frame, none left out.
SpPlane *sp_probe_draw_closely(SpProbe *probe, SpMoment moment);

// The blocks of such a plane; see frame/measure.h.
SpPlane *sp_probe_blocks(SpPlane *plane, int side);
