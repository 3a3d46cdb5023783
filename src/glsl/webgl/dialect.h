// A dialect is the program or site that a shader was written for. This detects it, and surrounds
// the shader with the declarations that it would find there.
#pragma once

#include "glsl/plan.h"
#include "glsl/webgl/alpha.h"

SpDialect sp_dialect_of(const SpOutline *outline);

// The least version of GLES, 2 or 3, in which the pass might compile.
int sp_dialect_es_version(const SpPass *pass);

typedef enum { SP_TARGET_OPAQUE, SP_TARGET_BYTES, SP_TARGET_FLOATS } SpTargetFormat;

typedef struct {
    SpTargetFormat format;
    SpAlphaMode alpha;      // only straight alpha is stored unchanged
    const char *mix;        // see sp_mix_glsl(); or NULL
    double opacity;         // 0 stands for 1
    bool defines_undefined; // see undefined.h
    bool checks_loops;      // a pixel whose loops were cut short is marked; see webgl/head.glsl
    bool relays_uniforms;   // see rewrite.h
    GHashTable *constants;  // see constants.h; or NULL
    bool is_compute;        // the "fragment" stage is a compute shader that fills a buffer of RGBA8
} SpBuildOptions;

typedef struct {
    SpCode *vertex, *fragment;
} SpStages;

// A variant is one way to compile a dialect: a version of GLSL, and the declarations that go before
// the user's code. Each dialect has a few, since its users have had several versions of GLSL.
typedef struct SpVariant SpVariant;

// The variants to try for a pass, in order from 0. NULL after the last.
const SpVariant *sp_dialect_variant(const SpPass *pass, int index);
SpStages sp_dialect_assemble(const SpPass *pass, const SpVariant *variant, SpBuildOptions options);
void sp_stages_clear(SpStages *stages);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpStages, sp_stages_clear)

// The outline of what the dialect declares for every shader.
SpOutline sp_dialect_outline(SpDialect dialect);
