// Checks on a loop's wrap that look at every pixel of the output, so that the smallest thing in
// the picture counts. Each draws a few whole frames.
#pragma once

#include "loop/probe.h"

// Whether the moment after the last frame shows what the first frame does.
bool sp_wrap_closes(SpProbe *probe, const SpLoop *loop);

// Whether some part of the picture jumps from the second of four consecutive moments to the third,
// as it does nowhere within the loop.
bool sp_wrap_jumps(SpProbe *probe, const SpLoop *loop, const SpMoment moments[4]);

// The fewest frames in which every part of the loop's end can fade gently into its start.
int sp_wrap_fade_frames(SpProbe *probe, const SpLoop *loop);
