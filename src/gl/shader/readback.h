// Fetching what was drawn, top row first. On a GPU the transfer runs while the caller works.
#pragma once

#include "gl/context.h"
#include "gl/draw.h"

typedef struct {
    GLuint pixel_buffer; // 0 where reading directly is quicker
    size_t capacity;
} SpReadback;

SpReadback sp_readback_make(const SpContext *context);
void sp_readback_clear(SpReadback *readback);

// Makes a compute shader write into the pixel buffer. Use it instead of sp_readback_start().
void sp_readback_bind_storage(SpReadback *readback, SpSize size);

// Both take the same part of the bound target: `size` pixels from (x, y), with y up. The first
// does not wait. The second need fill only the `parts` of `rect`, an array of SpRect.
void sp_readback_start(SpReadback *readback, int x, int y, SpSize size);
SpPlane *sp_readback_finish(SpReadback *readback, int x, int y, SpRect rect, const GArray *parts,
                            GError **error);

// Whether a pixel is marked as one whose loops llvmpipe cut short; see shaders/webgl/head.glsl.
bool sp_plane_has_loop_mark(const SpPlane *plane, const GArray *parts);
bool sp_target_has_loop_mark(SpSize size, bool is_float);
