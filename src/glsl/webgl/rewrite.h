// Edits to a user's preprocessed code. The names that they bring in are defined in shaders/webgl/.
#pragma once

#include "glsl/code.h"

// A varying that cannot be supplied becomes a uniform with this before its name, so that the
// driver tells whether it is read.
#define SP_MISSING_VARYING "sp_varying_"

typedef struct {
    bool is_fragment;       // it gets a main() around its own
    const char *varying;    // the keyword for one; NULL to work them out from the pixel's place
    bool defines_undefined; // see undefined.h
    // If this is not NULL, a uniform NAME may become a varying sp_in_NAME, and "TYPE NAME" is added
    // here. llvmpipe loads a uniform anew at each use, and reads a varying several times faster.
    GPtrArray *relayed;
} SpRewrite;

// Adds the edited `code` to `to`. Every shader gets full precision.
void sp_rewrite(const SpCode *code, SpRewrite rewrite, SpCode *to);

// Some of the user's names are changed, since a driver reserves them. This gives text from the
// driver, such as a message or the name of a uniform, with those names as the user wrote them.
char *sp_restore_names(const char *text);
