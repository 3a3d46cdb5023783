// What a shader's alpha means. That depends on its host: the program that it was written for.
#pragma once

#include "color/color.h"
#include "glsl/shader.h"

typedef enum {
    SP_ALPHA_IGNORED,
    SP_ALPHA_STRAIGHT,
    SP_ALPHA_PREMULTIPLIED, // the colour has been multiplied by it
} SpAlphaMode;

typedef struct {
    SpAlphaMode mode;
    bool keeps_alpha; // as straight alpha; or else the picture is laid over the shot's ground
} SpCompositing;

// How the shader's host would show it: on black, on a background, or with `wants_alpha` as a
// transparent picture. Adds a note if transparency is wanted but the host ignores alpha.
SpCompositing sp_shader_compositing(SpShader *shader, bool wants_alpha, bool has_background);

// What is stored for a pixel that the picture's pass discards, or that no triangle covers.
void sp_shader_undrawn_color(const SpShader *shader, SpCompositing compositing, SpColor ground,
                             double rgba[4]);
