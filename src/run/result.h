// What became of an output in a run.
#pragma once

#include "file/file.h"
#include "job/timeline.h"

typedef struct {
    SpLoop loop;                   // it has no frames where nothing had to be planned
    int written, skipped, removed; // files
    size_t bytes;                  // of those written and skipped
    int quality;                   // what --max-size chose, or negative
    double seam;                   // or negative where it was not measured
    SpFile *draft;                 // the finished file, in a run that keeps drafts
} SpResult;

static inline SpResult *sp_result_at(const GArray *results, guint index)
{
    return &g_array_index(results, SpResult, index);
}
