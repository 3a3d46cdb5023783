// Reduces a patch to at most 255 colours, for GIF.
#pragma once

#include "encode/patch.h"

typedef struct {
    int count;
    uint32_t colors[256]; // the first is SP_CLEAR
} SpColorTable;

// Returns an index into `table` for each of the patch's samples, which the caller frees. A patch
// with few enough colours keeps them exactly; any other is dithered, alike from frame to frame.
uint8_t *sp_quantize(const SpPatch *patch, SpColorTable *table);
