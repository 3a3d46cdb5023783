// What animated images have in common: each frame becomes a patch, patches are compressed on
// several threads and written in order, and equal frames become one longer frame.
#pragma once

#include "encode/format.h"
#include "encode/patch.h"

typedef struct {
    SpRect rect_px;
    GBytes *bytes;  // from `compress`
    int first, end; // the frames it is shown for, `end` excluded
} SpShownPatch;

typedef struct {
    SpPatchStyle style;
    bool is_lossy;
    int max_frames; // that one patch can be shown for
    // Runs on any thread, and may change the patch.
    GBytes *(*compress)(const SpEncoding *encoding, SpPatch *patch, GError **error);
    bool (*write)(const SpEncoding *encoding, const SpShownPatch *patch, FILE *file,
                  GError **error);
    bool (*finish)(const SpEncoding *encoding, FILE *file, GError **error);
} SpAnimationWriter;

// The caller has written the file's header.
SpSink *sp_animation_new(SpAnimationWriter writer, const SpEncoding *encoding, FILE *file);
