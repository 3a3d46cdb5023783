// GL plumbing for the sources: programs, targets, and reading pixels back. Needs a current context.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>

#include "frame/plane.h"

// On failure both return 0, and `log` is the driver's text, which the caller frees. A program's
// vertex shader takes a clip-space `vec2 sp_corner`.
GLuint sp_stage_compile(GLenum stage, const char *text, char **log);
GLuint sp_program_link(const char *vertex, const char *fragment, char **log);

// A texture to draw into. Zero-initialise it.
typedef struct {
    GLuint texture, framebuffer;
    SpSize size;
} SpTarget;

// Makes the target RGBA8 of this size, if it is not, and the place and viewport for drawing.
// It may change the active unit's texture.
bool sp_target_bind(SpTarget *target, SpSize size, GError **error);
void sp_target_clear(SpTarget *target);

// Runs the current program over the whole viewport.
void sp_draw(void);

// Waits for the bound target and reads it as RGBA8, in GL's order: bottom row first.
bool sp_read_pixels(SpSize size, uint8_t *pixels, GError **error);

// Fails if GL has flagged an error, such as a lost context or no memory.
bool sp_gl_check(GError **error);
