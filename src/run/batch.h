// A batch: one look in each palette of a file and each seed, at each size and DPR, to each name.
#pragma once

#include "color/palette_file.h"
#include "run/output.h"

enum { SP_MAX_BATCH_OUTPUTS = 400000 };

typedef struct {
    GArray *items;       // of SpPaletteItem, each with the seed and order of colours that is drawn
    GPtrArray *slugs;    // one for each item
    GArray *outputs;     // of SpOutput, item by item
    GStringChunk *texts; // the outputs' card options, filled in
} SpBatch;

// Reads the palettes, and checks every output of every shard.
bool sp_batch_plan(const SpRequest *request, SpBatch *batch, GError **error);
void sp_batch_clear(SpBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpBatch, sp_batch_clear)
