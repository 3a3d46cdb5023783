// The passes that draw into buffers, and the textures that hold what they drew.
#pragma once

#include "gl/shader/program.h"

// Every buffer's texture at one moment. Zero-initialise it.
typedef struct {
    GLuint textures[SP_MAX_PASSES];
} SpBufferSet;

typedef struct {
    const SpShader *shader;
    const GPtrArray *programs; // the last draws the picture, and is not run here
    GHashTable *variables;     // for the buffers' formulas
    bool has_feedback;
    bool has_mipmaps[SP_MAX_PASSES];
    SpSize sizes[SP_MAX_PASSES];
    SpBufferSet spare; // a pass draws here, since it may read its own buffer
    GLuint framebuffers[2];
} SpBuffers;

// Call this after sp_inputs_connect(). `assignments` are the NAME=VALUE strings given to that.
void sp_buffers_init(SpBuffers *buffers, const GPtrArray *programs, const GPtrArray *assignments);
void sp_buffers_clear(SpBuffers *buffers);

// Sizes the buffers for the shot's frame, and tells how much memory a set takes. Older sets become
// invalid.
bool sp_buffers_resize(SpBuffers *buffers, const SpShot *shot, size_t *set_bytes, GError **error);

// Makes `set` a copy of `from`, or all zero if that is NULL.
bool sp_buffers_fill(SpBuffers *buffers, SpBufferSet *set, const SpBufferSet *from, GError **error);
void sp_buffer_set_clear(SpBufferSet *set);

// Runs each pass once, for the shot's moment.
bool sp_buffers_draw(SpBuffers *buffers, SpBufferSet *set, const SpShot *shot, GError **error);
