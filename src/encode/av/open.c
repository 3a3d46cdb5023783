// Opens a codec, and fails if it refuses a setting. FFmpeg returns the options that it does not
// know itself. Those that the codec's library refuses are only logged, so the log is watched too.
#include "encode/av/codec.h"

static _Thread_local GString *refusals; // while this thread opens a codec

// Nothing is printed: failures are reported from results instead.
static void G_GNUC_PRINTF(3, 0) on_log(void *source G_GNUC_UNUSED, int level G_GNUC_UNUSED,
                                       const char *format, va_list arguments)
{
    if (refusals && (g_str_has_prefix(format, "Error parsing option") ||
                     g_str_has_prefix(format, "Failed to set")))
        g_string_append_vprintf(refusals, format, arguments);
}

__attribute__((constructor)) static void capture_log(void)
{
    av_log_set_callback(on_log);
}

bool sp_codec_open(AVCodecContext *context, AVDictionary **options, GError **error)
{
    const AVCodec *encoder = context->codec;
    g_autoptr(GString) refused = g_string_new(NULL);
    refusals = refused;
    int result = avcodec_open2(context, encoder, options);
    refusals = NULL;
    const AVDictionaryEntry *unknown = av_dict_get(*options, "", NULL, AV_DICT_IGNORE_SUFFIX);
    if (result >= 0 && unknown)
        g_string_append_printf(refused, "It has no option '%s'.", unknown->key);
    av_dict_free(options);

    if (refused->len > 0)
        return sp_fail_run(
            error, "%s in FFmpeg %s refused a setting that the picture depends on: %s",
            encoder->name, av_version_info(), g_strchomp(g_strdelimit(refused->str, "\n", ' ')));
    g_autofree char *doing = g_strconcat("start ", encoder->name, NULL);
    return sp_av_check(result, doing, error);
}
