// GL plumbing for the sources: programs, targets, and reading pixels back. Needs a current context.
#pragma once

#include <GLES3/gl3.h>
#include <stdbool.h>

#include "frame/plane.h"

// On failure both return 0, and `log` is the driver's text, which the caller frees. A program's
// vertex shader takes a clip-space `vec2 sp_corner`.
GLuint sp_stage_compile(GLenum stage, const char *text, char **log);
GLuint sp_program_link(const char *vertex, const char *fragment, char **log);

// Makes a texture with undefined pixels, and binds it. `format` is RGBA in bytes or GL_RGBA32F.
GLuint sp_gl_texture_new(SpSize size, GLint format);

// A texture to draw into. Zero-initialise it.
typedef struct {
    GLuint texture, framebuffer;
    SpSize size;
} SpTarget;

// Binds the target for drawing and sets the viewport, after remaking it as RGBA8 if its size
// differs. It may change the active unit's texture.
bool sp_target_bind(SpTarget *target, SpSize size, GError **error);
void sp_target_clear(SpTarget *target);

// Runs the current program over the whole viewport.
void sp_draw(void);

// Waits for the bound target and reads it as RGBA8, in GL's order: bottom row first.
bool sp_read_pixels(SpSize size, uint8_t *pixels, GError **error);

// Fails if GL has flagged an error, such as a lost context or no memory.
bool sp_gl_check(GError **error);
