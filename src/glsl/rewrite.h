// Edits to a user's code. The names that they bring in are defined in shaders/webgl/.
#pragma once

#include "glsl/code.h"

// A varying that cannot be supplied becomes a uniform with this before its name, so that the
// driver tells whether it is read.
#define SP_MISSING_VARYING "sp_varying_"

// Every shader gets full precision, and loses its #version and #extension lines.
typedef struct {
    bool is_fragment;       // main, gl_FragCoord and the output go to the code around it
    bool supplies_varyings; // from the pixel's place in the whole frame
    bool frees_globals;     // a global may start from a uniform, as in WebGL 1
    bool defines_undefined; // see undefined.h
} SpRewrite;

// Adds the edited `code` to `to`.
void sp_rewrite(const SpCode *code, SpRewrite rewrite, SpCode *to);
