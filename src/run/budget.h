// --max-size: encodes a file again and again, until the best quality that fits is found.
#pragma once

#include "run/writer.h"

// The quality of a writer's first trial.
int sp_budget_first_quality(const SpJob *job);

// Judges the writer's trial, makes more from the loop's spool, and delivers the best.
bool sp_budget_fit(SpFrameLoop *loop, SpWriter *writer, GError **error);
