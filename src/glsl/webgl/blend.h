// WebGL's blending: how a pass's colour is mixed with what its target holds.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    unsigned code;    // GL's
    const char *glsl; // as a vec4, of `src` and `dst`
} SpBlendFactor;

// The arguments of blendFuncSeparate, in its order. All are NULL for no blending.
typedef struct {
    const SpBlendFactor *factors[4];
} SpBlend;

// Takes a list of two names, as for blendFunc, or of four.
bool sp_blend_parse(const json_t *names, SpBlend *blend, GError **error);

// The same blend as a GLSL expression of `src` and `dst`.
char *sp_blend_glsl(const SpBlend *blend);

// A value of CSS's mix-blend-mode, as a GLSL expression of the colours `top` and `under`.
const char *sp_mix_glsl(const char *mode, GError **error);
