// Makes the H.264 frames between the key frames of an ink look. Few cells change from one frame to
// the next, and a block with the new cells nearly always lies close by in the frame before. Copying
// it adds no error. x264 can find such copies too, but only by comparing pixels, which takes many
// times as long and misses some. Several frames are coded at once, on the pool.
#pragma once

#include "encode/format.h"

typedef struct SpCopier SpCopier;

// Whether the inks never change, and the cells lie on the chroma grid.
bool sp_copier_suits(const SpEncoding *encoding);

// A key frame comes at least every `key_interval` frames.
SpCopier *sp_copier_new(const SpPicture *first, int key_interval);
void sp_copier_free(SpCopier *copier);

// Starts on the next picture. The first has to be pushed too.
void sp_copier_push(SpCopier *copier, const SpPicture *picture);

// Whether to pop a frame now: there are more than the pool can work on, or no more will come.
bool sp_copier_is_due(const SpCopier *copier, bool is_ending);

// Takes the oldest picture, which the caller clears, and returns its NAL unit. If that is NULL, the
// caller has to code the picture as a key frame.
GByteArray *sp_copier_pop(SpCopier *copier, SpPicture *picture);
