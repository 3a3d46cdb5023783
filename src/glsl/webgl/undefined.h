// GLSL leaves some results undefined. These edits make them what browsers give, by calling the
// functions in shaders/webgl/defined.glsl.
#pragma once

#include "glsl/tokens.h"

// Variables and `out` parameters start at zero, and a function that omits its return gives zero.
// Mesa's glsl_zero_init leaves out arrays, structures and parameters, and other drivers lack it.
void sp_define_zeroes(SpTokens *tokens);

// Division by a constant zero, equal edges in smoothstep(), negative bases in pow(), and their
// like.
void sp_define_arithmetic(SpTokens *tokens);

// An index stays within its array, vector or matrix.
void sp_define_indexes(SpTokens *tokens);
