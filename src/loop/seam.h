// Measures how much a loop's wrap stands out from the changes beside it: 1 for no seam at all.
#pragma once

#include "frame/sink.h"
#include "job/timeline.h"

// A sink that takes the loop's whole frames, and writes only `seam`.
SpSink *sp_seam_meter_new(const SpLoop *loop, double *seam);
