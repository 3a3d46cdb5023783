// Writes an H.264 P frame that only copies: its macroblocks have motion vectors and no residual.
// Places and sizes are in blocks of 4x4 pixels. Section numbers are the standard's.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

// The x264 settings for a key frame whose parameter sets these frames can share.
#define SP_SLICE_X264_SETTINGS "cabac=1:bframes=0:ref=2:weightp=0:8x8dct=0:stitchable=1"

enum { SP_MACROBLOCK_SIDE = 4, SP_MACROBLOCK_SAMPLES = 16 * 16 + 2 * 8 * 8 };

// The frames to copy from. In the first frame after a key frame, there is only the previous one.
typedef enum { SP_FROM_PREVIOUS, SP_FROM_KEY } SpReference;

// How a quarter of a macroblock is divided.
typedef enum { SP_SPLIT_NONE, SP_SPLIT_ROWS, SP_SPLIT_COLUMNS, SP_SPLIT_QUARTERS } SpSplit;

typedef struct {
    int16_t x, y; // in quarter pixels
} SpVector;

typedef struct {
    SpRect rect;
    SpReference reference;
    SpVector vector, predicted;
} SpPartition;

typedef struct {
    SpSplit splits[4];
    int count;                  // 1 for the whole macroblock, or else those of its four quarters
    SpPartition partitions[16]; // in coding order; those of one quarter share their reference
} SpMacroblock;

typedef struct SpSlice SpSlice;

// Starts the frame that is `number` after the key frame, and has whole macroblocks in its `size`.
// It is appended to `bytes`.
SpSlice *sp_slice_new(SpSize size, int number, GByteArray *bytes);
void sp_slice_free(SpSlice *slice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpSlice, sp_slice_free)

// A vector is coded as its difference from a prediction, made from the partitions noted before it.
// To try another way of coding a rectangle, forget it first.
SpVector sp_slice_predict(const SpSlice *slice, SpRect rect, SpReference reference);
void sp_slice_note(SpSlice *slice, const SpPartition *partition);
void sp_slice_forget(SpSlice *slice, SpRect rect);

// Each writes the next macroblock: as copies, or as raw Y, Cb and Cr samples.
void sp_slice_put_copies(SpSlice *slice, const SpMacroblock *macroblock);
void sp_slice_put_samples(SpSlice *slice, const uint8_t samples[SP_MACROBLOCK_SAMPLES]);
