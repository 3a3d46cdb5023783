// Reduces pixels to at most 255 colours, for GIF and for indexed PNG.
#pragma once

#include "encode/patch.h"

typedef struct {
    int count;
    uint32_t colors[256]; // the first is SP_CLEAR
} SpColorTable;

// Fills the table and an index into it for each colour, unless there are too many colours.
bool sp_index_exactly(const uint32_t *colors, size_t count, SpColorTable *table,
                      uint8_t *restrict indices);

// Returns an index into `table` for each of the patch's samples, which the caller frees. A patch
// with few enough colours keeps them exactly; any other is dithered, alike from frame to frame.
uint8_t *sp_quantize(const SpPatch *patch, SpColorTable *table);
