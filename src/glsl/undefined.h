// Defines what GLSL leaves undefined the way browsers do. Macros can hide enough from these edits
// that the result does not compile.
#pragma once

#include "glsl/tokens.h"

void sp_define_undefined(SpTokens *tokens);
