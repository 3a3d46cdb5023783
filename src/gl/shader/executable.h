// One compilation of a pass, and drawing with it.
#pragma once

#include "gl/shader/geometry.h"
#include "glsl/webgl/dialect.h"

typedef struct {
    GLuint id;
    bool is_compute;
    SpGeometry *geometry; // NULL unless the user's vertex shader places the vertices
    bool has_run;
} SpExecutable;

// `options` is updated as by sp_pass_link(). An error is an input error that quotes the user's
// line.
SpExecutable *sp_executable_new(const SpPass *pass, SpBuildOptions *options, GError **error);
void sp_executable_free(SpExecutable *executable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpExecutable, sp_executable_free)

// Draws into the bound target, whose size is `target`. The executable must be the current program.
// `parts` has the SpRects that are needed, with y up, or is NULL for the whole target.
bool sp_executable_draw(SpExecutable *executable, const SpShot *shot, SpSize target,
                        const GArray *parts, GError **error);
