// Files compiled into the binary: all of presets/, shaders/ and templates/.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // from the top of the source tree: "shaders/lib/noise.glsl"
    const char *text; // followed by a NUL
    size_t size;
} SpAsset;

// Sorted by path, and closed by an entry whose path is NULL.
extern const SpAsset sp_asset_table[];

// The asset at `path`, or NULL.
const SpAsset *sp_asset_find(const char *path);
