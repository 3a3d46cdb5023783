// Finding the variant of a pass that the driver takes, or the fault to show its author.
#pragma once

#include "gl/draw.h"
#include "glsl/webgl/dialect.h"

typedef struct {
    GLuint id;              // 0 on failure
    bool defines_undefined; // or else it is only compiled as it is written
    bool is_compute;
} SpLinked;

// The result is a compute shader only if `options` asks for one and the code allows it. A fault
// is an input error that quotes the user's line.
SpLinked sp_pass_link(const SpPass *pass, SpBuildOptions options, GError **error);
