// Edits to a user's preprocessed code. The names that they bring in are defined in shaders/webgl/.
#pragma once

#include "glsl/outline.h"

// A varying that we cannot supply becomes a uniform with this prefix. The driver then tells whether
// the shader reads it, which is an error.
#define SP_MISSING_VARYING "sp_varying_"

typedef struct {
    bool is_fragment;       // its main() is renamed, and called from ours
    bool places_vertices;   // the same for a vertex shader; see webgl/own_vertex.glsl
    const char *varying;    // the keyword; NULL to compute varyings from the pixel's position
    bool defines_undefined; // see undefined.h; only for a fragment shader
    GHashTable *constants;  // see constants.h; or NULL
    // llvmpipe loads a uniform anew at each use, and reads a varying several times faster. Unless
    // this is NULL, uniforms are relayed: NAME becomes the varying sp_in_NAME, and "TYPE NAME" is
    // added here so that the vertex shader can pass it on.
    GPtrArray *relayed;
    const SpOutline *vertex; // of a user's vertex shader, whose names are not relayed; or NULL
} SpRewrite;

// Adds the edited `code` to `to`. Every shader gets full precision.
void sp_rewrite(const SpCode *code, SpRewrite rewrite, SpCode *to);

// Names that a driver reserves are changed by sp_rewrite(). This changes them back in text from
// the driver, such as a message or the name of a uniform.
char *sp_restore_names(const char *text);
