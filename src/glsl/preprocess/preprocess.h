// GLSL's preprocessor, as browsers run it. Mesa's own refuses some code that browsers accept: it
// glues "-x" and "-1" into "--1", for example. Also, code can only be rewritten safely once its
// macros are expanded.
#pragma once

#include "glsl/code.h"

// Adds `code` to `to`, with its macros expanded and no directive left. An error becomes one #error
// line, for the compiler to report. Only macros that expand past the size limit also make the call
// fail, so that the caller can give up at once. `version` is the value of __VERSION__.
//
// A generated #define, such as -D makes, wins over one in a file.
bool sp_preprocess(const SpCode *code, int version, SpCode *to, GError **error);
