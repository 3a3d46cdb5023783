// Telling where a shader was written, and putting around it what it expects to find there.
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
    bool defines_undefined; // see undefined.h
    bool checks_loops;      // a pixel whose loops were cut short gets the mark in webgl/head.glsl
    bool relays_uniforms;   // see rewrite.h
    bool is_compute;        // the "fragment" stage is a compute shader that fills a buffer of RGBA8
} SpBuildOptions;

typedef struct {
    SpCode *vertex, *fragment;
} SpStages;

// A dialect can be read in several ways, since its users have had several versions of GLSL. They
// are numbered from 0, and the first that compiles counts.
int sp_dialect_count_variants(const SpPass *pass);
SpStages sp_dialect_assemble(const SpPass *pass, int variant, SpBuildOptions options);
void sp_stages_clear(SpStages *stages);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpStages, sp_stages_clear)

// The outline of what the dialect declares for every shader.
SpOutline sp_dialect_outline(SpDialect dialect);
