// Film grain for a page to lay over a poster and a video, which cannot afford to hold it.
#pragma once

#include "job/job.h"

enum { SP_GRAIN_TILE_PX = 128 };

// The opacity at which the tile gives the grain that the job's video drops; 0 for none.
double sp_grain_opacity(const SpJob *job);

// A CSS mask that keeps the grain off the part that --clear leaves plain.
const char *sp_grain_mask(const SpJob *job);

// A PNG of black and white specks that repeats without a seam.
GBytes *sp_grain_tile(GError **error);
