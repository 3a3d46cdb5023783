// Groups writers that need the same frames, and takes each group through the frame loop once.
#pragma once

#include "run/writer.h"

// `writers` is an array of SpWriter, which is sorted. One with no frames to write only feeds its
// meter. Returns once all files are delivered.
bool sp_schedule_run(SpFrameLoop loop, GArray *writers, GError **error);
