// Finding a variant of a pass that the driver accepts, or else the error to show its author.
#pragma once

#include "gl/draw.h"
#include "glsl/webgl/dialect.h"

// Returns the program, or 0 and an input error that quotes the user's line. `options` is updated to
// tell whether the code allowed `defines_undefined`, which is always tried, and `is_compute`.
GLuint sp_pass_link(const SpPass *pass, SpBuildOptions *options, GError **error);
