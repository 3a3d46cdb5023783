// GLSL's preprocessor, as browsers run it. Mesa's own glues "-x" and "-1" into "--1" and refuses
// other things that they take, and no edit to a shader is safe while macros hide its shape.
#pragma once

#include "glsl/code.h"

// The code with its macros expanded and no directive left. A fault gives one #error line, for the
// compiler to report. Code that grows past the limit also sets `error`, since no other reading is
// worth its time. `version` is the value of __VERSION__.
//
// A generated #define, such as -D makes, wins over one in a file.
SpCode *sp_preprocess(const SpCode *code, int version, GError **error);
