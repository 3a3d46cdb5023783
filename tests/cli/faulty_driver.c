// Preloaded by test_faults.py, to make the driver fail in the way that $FAULT names.
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <dlfcn.h>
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
    return has_fault("lost-context") && ++calls > 20 ? GL_CONTEXT_LOST_KHR : real();
}
