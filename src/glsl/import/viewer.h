// glslViewer's conventions for images and buffers.
#pragma once

#include "glsl/plan.h"

// Whether the shader is a plain file that declares a sampler with one of glslViewer's names,
// such as u_tex0.
bool sp_is_for_viewer(const SpShader *shader);

// Gives a buffer the size in the comment after its declaration in `code`, if there is one:
// "// 512x512" in pixels, or "// 0.125" as a share of the frame.
void sp_viewer_size_buffer(SpBuffer *buffer, const SpCode *code);
