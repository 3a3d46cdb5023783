#include "gl/context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

#define GET_A_DRIVER "install Mesa's (on Debian: apt install libegl-mesa0 libgl1-mesa-dri)"

enum { MOST_DEVICES = 32 };

struct SpContext {
    EGLDisplay display;
    EGLContext context;
    char *renderer, *driver;
    bool is_software;
};

// Mesa reads its settings from the environment, once, when it starts.
static void configure_mesa(void)
{
    g_setenv("EGL_LOG_LEVEL", "fatal", false);
    g_setenv("MESA_DEBUG", "silent", false);
    g_setenv("glsl_zero_init", "true", true); // as WebGL does
    // The software device is whichever driver this names, and under WSL2 it is a GPU by default.
    g_setenv("GALLIUM_DRIVER", "llvmpipe", true);

    // Mesa complains on standard error when it has nowhere to keep compiled shaders.
    if (g_getenv("MESA_SHADER_CACHE_DIR"))
        return;
    const char *cache = g_get_user_cache_dir();
    g_autofree char *ours = g_build_filename(cache, "shaderpress", NULL);
    mkdir(cache, 0700);
    mkdir(ours, 0700);
    if (access(ours, W_OK) == 0)
        g_setenv("MESA_SHADER_CACHE_DIR", ours, true);
    else
        g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
}

// Turns off LLVM's loop strength reduction. llvmpipe counts the rounds of all loops in one
// variable, and that optimisation follows it from loop to loop, so each loop doubles the compile
// time. It gains nothing in a shader. Mesa has no setting for it, so this calls the LLVM that Mesa
// has loaded.
static void configure_llvm(void)
{
    void (*parse_options)(int, const char *const *, const char *);
    *(void **)&parse_options = dlsym(RTLD_DEFAULT, "LLVMParseCommandLineOptions");
    if (parse_options)
        parse_options(2, (const char *[]){"shaderpress", "-disable-lsr"}, "");
}

static bool has_word(const char *words, const char *word)
{
    g_auto(GStrv) list = g_strsplit(words ? words : "", " ", -1);
    return g_strv_contains((const char *const *)list, word);
}

static bool list_devices(EGLDeviceEXT devices[MOST_DEVICES], int *count, GError **error)
{
    configure_mesa();
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (!query || !query(MOST_DEVICES, devices, count) || *count == 0)
        return sp_fail_run(error, "EGL has no driver on this machine; " GET_A_DRIVER);
    return true;
}

static bool is_software(EGLDeviceEXT device)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query && has_word(query(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
}

static SpContext *open_device(EGLDeviceEXT device, int es_version)
{
    g_autoptr(SpContext) self = g_new0(SpContext, 1);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return NULL;
    self->display = display;
    if (!eglBindAPI(EGL_OPENGL_ES_API))
        return NULL;

    // A lost context is reported only if it was asked for.
    EGLint attributes[] = {EGL_CONTEXT_CLIENT_VERSION, es_version,
                           EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT,
                           EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
    if (!has_word(eglQueryString(display, EGL_EXTENSIONS), "EGL_EXT_create_context_robustness"))
        attributes[2] = EGL_NONE;
    self->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (!self->context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return NULL;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    if (!renderer)
        return NULL;

    // llvmpipe appends its vector width, which does not change a picture.
    self->is_software = is_software(device);
    self->renderer = g_strndup(renderer, strcspn(renderer, self->is_software ? " " : "/"));
    const char *compiler = self->is_software ? strstr(renderer, "LLVM ") : NULL;
    self->driver =
        g_strdup_printf("%s%s%.*s", (const char *)glGetString(GL_VERSION), compiler ? ", " : "",
                        compiler ? (int)strcspn(compiler, ",") : 0, compiler ? compiler : "");
    if (compiler)
        configure_llvm();
    glDisable(GL_DITHER);
    return g_steal_pointer(&self);
}

static SpContext *open_first(const EGLDeviceEXT *devices, int count, bool software, int es_version)
{
    SpContext *context = NULL;
    for (int i = 0; i < count && !context; i++)
        if (is_software(devices[i]) == software)
            context = open_device(devices[i], es_version);
    return context;
}

SpContext *sp_context_new(int device, int es_version, GError **error)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    int count = 0;
    if (!list_devices(devices, &count, error))
        return NULL;

    SpContext *context = NULL;
    if (device >= 0 && device < count)
        context = open_device(devices[device], es_version);
    if (device == SP_DEVICE_DEFAULT || device == SP_DEVICE_SOFTWARE)
        context = open_first(devices, count, true, es_version);
    if (!context && (device == SP_DEVICE_DEFAULT || device == SP_DEVICE_GPU))
        context = open_first(devices, count, false, es_version);
    if (context)
        return context;

    if (device >= count)
        sp_fail_run(error, "there is no device %d; 'shaderpress doctor' lists them", device);
    else if (device >= 0)
        sp_fail_run(error, "device %d does not offer OpenGL ES %d", device, es_version);
    else if (device == SP_DEVICE_GPU)
        sp_fail_run(error, "no GPU was found; leave out --device gpu to render in software");
    else
        sp_fail_run(error, "no usable driver offers OpenGL ES %d; " GET_A_DRIVER, es_version);
    return NULL;
}

void sp_context_free(SpContext *context)
{
    if (!context)
        return;
    if (context->display) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (context->context)
            eglDestroyContext(context->display, context->context);
        eglTerminate(context->display);
    }
    g_free(context->renderer);
    g_free(context->driver);
    g_free(context);
}

const char *sp_context_renderer(const SpContext *context)
{
    return context->renderer;
}

const char *sp_context_driver(const SpContext *context)
{
    return context->driver;
}

bool sp_context_is_software(const SpContext *context)
{
    return context->is_software;
}

bool sp_devices_count(int *count, GError **error)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    return list_devices(devices, count, error);
}
