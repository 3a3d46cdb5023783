// Edits that define what GLSL leaves open the way browsers do, with the functions in
// shaders/webgl/defined.glsl. Macros can hide enough from them that the result does not compile.
#pragma once

#include "glsl/tokens.h"

// Variables and `out` parameters start at zero. Mesa's glsl_zero_init covers those that macros
// declare, but leaves out arrays, structures and parameters, and other drivers have no such setting.
void sp_define_zeroes(SpTokens *tokens);

// Division by a constant zero, equal edges in smoothstep(), negative bases in pow(), and their like.
void sp_define_arithmetic(SpTokens *tokens);
