// One pass of a user's shader, compiled.
#pragma once

#include "gl/context.h"
#include "gl/shader/executable.h"
#include "gl/shader/sampler.h"
#include "gl/shader/uniform.h"
#include "glsl/webgl/alpha.h"

typedef struct {
    SpShader *shader;
    const SpPass *pass;
    SpBuildOptions options; // with which it compiled
    SpExecutable *general;  // takes any values for its uniforms
    GHashTable *special;    // others with some of them fixed, by those values; NULL on a GPU
    GArray *uniforms;       // of SpUniform: the user's own, sorted by name
    GArray *samplers;       // of SpSampler, by texture unit
} SpProgram;

// Compiles a pass. An error in it is an input error that quotes the user's line.
SpProgram *sp_program_new(const SpContext *context, SpShader *shader, const SpPass *pass,
                          SpCompositing compositing, GError **error);
void sp_program_free(SpProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpProgram, sp_program_free)

// Whether any of the first `count` programs reads such a uniform.
bool sp_programs_read(const GPtrArray *programs, guint count, SpAutomatic kind);

// Where a pass draws, and what it reads.
typedef struct {
    const SpShot *shot;
    SpSize whole_px; // of the frame or the buffer
    SpSize target;
    SpPoint origin_px; // the target's bottom left corner in the whole, with y up
    double step_px;
    const GArray *parts; // of SpRect, with y up: all of the target that is needed; or NULL
    const GLuint *buffers;
    const SpSize *buffer_sizes;
} SpView;

// Whether drawing many small parts of a target costs about as little as their area.
bool sp_program_suits_parts(const SpProgram *program);

// Draws into the bound target.
bool sp_program_run(SpProgram *program, const SpView *view, GError **error);

// The error for a picture in which llvmpipe cut a loop short.
bool sp_program_fail_loops(const SpProgram *program, GError **error);
