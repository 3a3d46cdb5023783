// An image look's picture on the device: placed in the frame, and drawn at a texel for each sample.
#pragma once

#include "gl/draw.h"
#include "gl/source.h"
#include "job/look.h"

// Zero-initialise it.
typedef struct {
    GLuint texture;
    SpSize size;
    float place[4], samples[2]; // the values of the uniforms in passes/image.glsl
} SpImageTexture;

// Places the image for a shot, and draws it again if that changes its size.
bool sp_image_texture_update(SpImageTexture *image, const SpLook *look, const SpShot *shot,
                             GError **error);

// Binds it to the active texture unit, which is `unit`, for the program in use.
void sp_image_texture_use(const SpImageTexture *image, GLuint program, int unit);

void sp_image_texture_clear(SpImageTexture *image);
