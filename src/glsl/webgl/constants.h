// llvmpipe runs both sides of every `if`, and works out for each pixel what depends on uniforms
// alone. Once they are constants, its compiler removes that work.
#pragma once

#include "glsl/tokens.h"

// Turns uniforms into constants. `values` has the arguments of each one's constructor, by its name.
void sp_fix_uniforms(SpTokens *tokens, GHashTable *values);
