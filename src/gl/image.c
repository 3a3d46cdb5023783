#include "gl/image.h"

#include <math.h>

#include "image/image.h"

// A stretch of one axis, in samples.
typedef struct {
    double start, length;
} Span;

// The part of an axis that is left to the image. A photo is faded out where the clear part starts,
// and an image that is shown whole keeps away from it.
static Span room_along(double samples, bool starts_clear, bool ends_clear, bool is_contained)
{
    double share = is_contained ? 0.42 : 0.33;
    double taken = starts_clear || ends_clear ? floor(samples * share) : 0;
    return (Span){starts_clear ? taken : 0, samples - taken};
}

// An image that is cropped has its focus as near the middle as it can. One with room to spare
// moves through that room. It lies on whole samples, so that each of them reads one texel.
static Span place_along(Span room, double length, double focus)
{
    length = MAX(round(length), 1);
    double spare = room.length - length;
    double offset = spare < 0 ? CLAMP(room.length / 2 - focus * length, spare, 0) : focus * spare;
    return (Span){room.start + round(offset), length};
}

// Past the limits, the device enlarges it the rest of the way.
static SpSize texture_size(double width, double height)
{
    GLint most_side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most_side);
    double scale = MIN(MIN(most_side, SP_MAX_IMAGE_SIDE) / MAX(width, height),
                       MIN(sqrt(SP_MAX_IMAGE_PIXELS / (width * height)), 1));
    return (SpSize){MAX((int)(width * scale), 1), MAX((int)(height * scale), 1)};
}

static bool upload(SpImageTexture *self, const SpArtwork *artwork, SpSize size, GError **error)
{
    g_autoptr(SpPlane) plane = sp_artwork_draw(artwork, size, error);
    if (!plane)
        return false;
    sp_image_texture_clear(self);
    self->texture = sp_gl_texture_new(size, GL_RGBA);
    self->size = size;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    plane->data);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sp_gl_check(error);
}

bool sp_image_texture_update(SpImageTexture *image, const SpLook *look, const SpShot *shot,
                             GError **error)
{
    SpClear clear = shot->clear;
    int step = shot->step_px;
    bool is_contained = sp_look_is_contained(look);
    Span across = room_along(sp_divide_up(shot->size_px.width, step), clear == SP_CLEAR_LEFT,
                             clear == SP_CLEAR_RIGHT, is_contained);
    Span down = room_along(sp_divide_up(shot->size_px.height, step), clear == SP_CLEAR_TOP,
                           clear == SP_CLEAR_BOTTOM, is_contained);
    double aspect = look->image->aspect;
    double height = (is_contained ? fmin : fmax)(down.length, across.length / aspect) *
                    sp_look_value(look, "scale", false);
    across = place_along(across, height * aspect, sp_look_value(look, "focus_x", false));
    down = place_along(down, height, sp_look_value(look, "focus_y", false));

    SpSize size = texture_size(across.length, down.length);
    bool is_drawn = size.width == image->size.width && size.height == image->size.height;
    if (!is_drawn && !upload(image, look->image, size, error))
        return false;
    double unit = (double)step / shot->size_px.height;
    image->place[0] =
        (float)(across.start * unit - 0.5 * shot->size_px.width / shot->size_px.height);
    image->place[1] = (float)(0.5 - down.start * unit);
    image->place[2] = (float)(across.length * unit);
    image->place[3] = (float)(down.length * unit);
    image->samples[0] = (float)across.length;
    image->samples[1] = (float)down.length;
    return true;
}

void sp_image_texture_use(const SpImageTexture *image, GLuint program, int unit)
{
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glUniform1i(glGetUniformLocation(program, "sp_image"), unit);
    glUniform4fv(glGetUniformLocation(program, "sp_image_place"), 1, image->place);
    glUniform2fv(glGetUniformLocation(program, "sp_image_size"), 1, image->samples);
}

void sp_image_texture_clear(SpImageTexture *image)
{
    glDeleteTextures(1, &image->texture);
    *image = (SpImageTexture){0};
}
