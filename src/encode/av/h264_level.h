// An H.264 level tells a player how large, fast and heavy a stream is. x264 chooses it before the
// first frame, by size and frame rate alone. Capping the bit rate to suit would spoil the picture
// and make the bytes depend on timing, so the level is raised afterwards instead.
#pragma once

#include "encode/format.h"

// Raises the level in a finished MP4, whose index is first, until it allows packets of these sizes
// (an array of int, in bytes).
bool sp_h264_raise_level(FILE *file, const GArray *packet_bytes, double fps, GError **error);
