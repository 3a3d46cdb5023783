// Preloaded to stand in for other builds of the encoders' libraries. FAULT names the difference.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int x264_param_parse(void *parameters, const char *name, const char *value);
int x264_encoder_encode(void *encoder, void *units, int *count, void *in, void *out);
const char *vpx_codec_version_str(void);
const char *aom_codec_version_str(void);
const char *svt_av1_get_version(void);

static bool is_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static void *in_x264(const char *name)
{
    return dlsym(dlopen(getenv("VIDEO_MODULE"), RTLD_LAZY), name);
}

int x264_param_parse(void *parameters, const char *name, const char *value)
{
    __typeof__(x264_param_parse) *real;
    *(void **)&real = in_x264(__func__);
    return is_fault(name) ? -1 : real(parameters, name, value);
}

int x264_encoder_encode(void *encoder, void *units, int *count, void *in, void *out)
{
    typedef struct {
        int other[5], size;
        char *bytes;
    } Unit; // how x264_nal_t starts
    __typeof__(x264_encoder_encode) *real;
    *(void **)&real = in_x264(__func__);
    int size = real(encoder, units, count, in, out);
    const char *signature = "x264 - core ";
    char *found = size > 0 && is_fault("x264")
                      ? memmem((*(Unit **)units)->bytes, size, signature, strlen(signature))
                      : NULL;
    if (found)
        found[strlen(signature)] = '9';
    return size;
}

const char *vpx_codec_version_str(void)
{
    return is_fault("vpx") ? "v99" : "v1";
}

const char *aom_codec_version_str(void)
{
    return is_fault("aom") ? "v99" : "v1";
}

const char *svt_av1_get_version(void)
{
    return is_fault("svt") ? "v99" : "v1";
}
