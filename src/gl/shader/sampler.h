// A sampler that a compiled shader reads, with its image on the device.
#pragma once

#include "gl/draw.h"
#include "glsl/plan.h"

typedef struct {
    const SpInput *input;
    GLuint settings; // a sampler object
    GLuint texture;  // 0 unless the input is an image
} SpSampler;

// Sets the sampler up even if it fails.
bool sp_sampler_init(SpSampler *sampler, const SpInput *input, GError **error);
void sp_sampler_clear(SpSampler *sampler);

// `buffers` holds each buffer's texture.
void sp_sampler_bind(const SpSampler *sampler, GLuint unit, const GLuint *buffers);
