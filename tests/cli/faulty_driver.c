// Preloaded by test_faults.py, to make the driver, or FFmpeg, fail in the way that $FAULT names.
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static int has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

EGLBoolean eglBindAPI(EGLenum api)
{
    EGLBoolean (*real)(EGLenum);
    *(void **)&real = dlsym(RTLD_NEXT, "eglBindAPI");
    return has_fault("no-gles") ? EGL_FALSE : real(api);
}

GLenum glGetError(void)
{
    static int calls;
    GLenum (*real)(void);
    *(void **)&real = dlsym(RTLD_NEXT, "glGetError");
    return has_fault("lost-context") && ++calls > 5 ? GL_CONTEXT_LOST_KHR : real();
}

void glCompileShader(GLuint shader)
{
    void (*real)(GLuint);
    *(void **)&real = dlsym(RTLD_NEXT, "glCompileShader");
    if (has_fault("crash"))
        raise(SIGSEGV);
    real(shader);
}

const void *avcodec_find_encoder_by_name(const char *name);

const void *avcodec_find_encoder_by_name(const char *name)
{
    const void *(*real)(const char *);
    // FFmpeg is visible only through the module that loaded it.
    void *module = dlopen(getenv("VIDEO_MODULE"), RTLD_LAZY | RTLD_NOLOAD);
    *(void **)&real = dlsym(module, "avcodec_find_encoder_by_name");
    return has_fault(name) ? NULL : real(name);
}
