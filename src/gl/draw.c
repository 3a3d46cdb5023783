#include "gl/draw.h"

#include "base/error.h"

enum { CONTEXT_LOST = 0x0507, LOG_BYTES = 16384 };

GLuint sp_stage_compile(GLenum stage, const char *text, char **log)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return shader;
    *log = g_malloc0(LOG_BYTES);
    glGetShaderInfoLog(shader, LOG_BYTES, NULL, *log);
    glDeleteShader(shader);
    return 0;
}

static bool attach(GLuint program, GLenum stage, const char *text, char **log)
{
    GLuint shader = sp_stage_compile(stage, text, log);
    if (shader)
        glAttachShader(program, shader);
    glDeleteShader(shader);
    return shader != 0;
}

GLuint sp_program_link(const char *vertex, const char *fragment, char **log)
{
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, vertex, log) &&
        attach(program, GL_FRAGMENT_SHADER, fragment, log)) {
        glBindAttribLocation(program, 0, "sp_corner");
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        *log = g_malloc0(LOG_BYTES);
        glGetProgramInfoLog(program, LOG_BYTES, NULL, *log);
    }
    glDeleteProgram(program);
    return 0;
}

GLuint sp_gl_texture_new(SpSize size, GLint format)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, GL_RGBA,
                 format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE, NULL);
    return texture;
}

bool sp_target_bind(SpTarget *target, SpSize size, GError **error)
{
    if (target->size.width != size.width || target->size.height != size.height) {
        sp_target_clear(target);
        target->texture = sp_gl_texture_new(size, GL_RGBA);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindTexture(GL_TEXTURE_2D, 0);
        glGenFramebuffers(1, &target->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture,
                               0);
        if (!sp_gl_check(error))
            return false;
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return sp_fail_run(error, "the device cannot draw %dx%d pixels; try --device software",
                               size.width, size.height);
        target->size = size;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, size.width, size.height);
    return true;
}

void sp_target_clear(SpTarget *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (SpTarget){0};
}

void sp_draw(void)
{
    static const GLfloat triangle[] = {-1, -1, 3, -1, -1, 3};
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, triangle);
    glEnableVertexAttribArray(0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

bool sp_read_pixels(SpSize size, uint8_t *pixels, GError **error)
{
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return sp_gl_check(error);
}

bool sp_gl_check(GError **error)
{
    GLenum code = glGetError();
    switch (code) {
    case GL_NO_ERROR:
        return true;
    case CONTEXT_LOST:
        return sp_fail_run(error, "the device was reset and its context lost; run again, or use "
                                  "--device software");
    case GL_OUT_OF_MEMORY:
        return sp_fail_run(error, "the device ran out of memory; try a smaller --size");
    default:
        return sp_fail_run(error, "the driver reported GL error 0x%04x", code);
    }
}
