// Finding the reading of a pass that the driver takes, or the fault to show its author.
#pragma once

#include "gl/draw.h"
#include "glsl/dialect.h"

typedef struct {
    GLuint id;              // 0 on failure
    bool defines_undefined; // or else it is only compiled as it is written
    bool is_computed;
} SpLinked;

// The result is a compute shader only if `trimmings` asks for one and the code allows it. A fault
// is an input error that quotes the user's line.
SpLinked sp_pass_link(const SpPass *pass, SpTrimmings trimmings, GError **error);
