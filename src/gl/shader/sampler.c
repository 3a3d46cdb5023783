#include "gl/shader/sampler.h"

#include "base/error.h"

static GLuint new_settings(SpSampling sampling)
{
    static const GLint filters[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    GLuint settings;
    glGenSamplers(1, &settings);
    glSamplerParameteri(settings, GL_TEXTURE_MIN_FILTER, filters[sampling.filter]);
    glSamplerParameteri(settings, GL_TEXTURE_MAG_FILTER,
                        filters[MIN(sampling.filter, SP_FILTER_LINEAR)]);
    glSamplerParameteri(settings, GL_TEXTURE_WRAP_S, wraps[sampling.wrap]);
    glSamplerParameteri(settings, GL_TEXTURE_WRAP_T, wraps[sampling.wrap]);
    return settings;
}

bool sp_sampler_init(SpSampler *sampler, const SpInput *input, GError **error)
{
    SpSampling sampling = input->sampling;
    *sampler = (SpSampler){input, new_settings(sampling), 0};
    if (!input->image)
        return true;
    int width = input->image->rect.width, height = input->image->rect.height;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (MAX(width, height) > limit)
        return sp_fail_run(error, "an image of %dx%d is over this device's limit of %d a side",
                           width, height, limit);
    sampler->texture =
        sp_gl_texture_new((SpSize){width, height}, sampling.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    if (input->is_red_only) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_ZERO);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_ZERO);
    }
    for (int y = 0; y < height; y++)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, sampling.flip ? height - 1 - y : y, width, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, sp_plane_row(input->image, y));
    if (sampling.filter == SP_FILTER_MIPMAP)
        glGenerateMipmap(GL_TEXTURE_2D);
    return sp_gl_check(error);
}

void sp_sampler_clear(SpSampler *sampler)
{
    glDeleteSamplers(1, &sampler->settings);
    glDeleteTextures(1, &sampler->texture);
}

void sp_sampler_bind(const SpSampler *sampler, GLuint unit, const GLuint *buffers)
{
    int buffer = sampler->input->buffer;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, buffer == SP_NO_BUFFER ? sampler->texture : buffers[buffer]);
    glBindSampler(unit, sampler->settings);
}
