// The part of an animation's frame that differs from the frame before.
#pragma once

#include "frame/picture.h"

// Colours are 0xAARRGGBB, as libwebp has them. This one leaves a pixel as it was.
enum { SP_CLEAR = 0 };

typedef enum {
    SP_PATCH_SPARSE, // what has not changed is SP_CLEAR, to be drawn over the frame before
    SP_PATCH_DENSE,  // every pixel of the changed rectangle
    SP_PATCH_WHOLE,  // the whole frame, if anything has changed
} SpPatchStyle;

typedef struct {
    SpRect rect_px; // starts on even pixels, as WebP requires
    int step_px;    // the side of a sample: a cell for inks, else 1
    SpSize size;    // in samples; the last row and column may be cut short by `rect_px`
    uint32_t *colors;
} SpPatch;

// Returns NULL if nothing has changed. Without `before`, everything has.
SpPatch *sp_patch_new(const SpPicture *before, const SpPicture *after, SpPatchStyle style);
void sp_patch_free(SpPatch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpPatch, sp_patch_free)

// Turns each sample into its pixels, so that the step is 1.
void sp_patch_enlarge(SpPatch *patch);
