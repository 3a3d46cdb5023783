// The table of formats, and the checks they have in common.
#include "encode/formats.h"

#include "encode/video.h"

const SpFormat *const sp_formats[] = {
    &sp_format_png, &sp_format_webp, &sp_format_avif, &sp_format_jpeg, &sp_format_gif,
    &sp_format_mp4, &sp_format_webm, &sp_format_y4m,  &sp_format_rgba, &sp_format_cells,
    NULL,
};

const char *const sp_codec_names[] = {"h264", "vp9", "av1", NULL};

const SpFormat *sp_format_find(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(sp_formats)] = {0};
    for (int i = 0; sp_formats[i]; i++) {
        const SpFormat *format = sp_formats[i];
        if (g_ascii_strcasecmp(name, format->name) == 0 ||
            (format->alias && g_ascii_strcasecmp(name, format->alias) == 0))
            return format;
        names[i] = format->name;
    }
    sp_fail_unknown(error, "format", name, names);
    return NULL;
}

const char *sp_format_codec(const SpFormat *format, const char *asked)
{
    return asked || !format->codecs ? asked : format->codecs[0];
}

bool sp_encoding_check(const SpEncoding *encoding, GError **error)
{
    const SpFormat *format = encoding->format;
    if (encoding->has_alpha && !format->can_have_alpha)
        return sp_fail_input(error, "%s cannot carry alpha; use png, webp or webm, or drop --alpha",
                             format->name);
    if (format->codecs && encoding->codec && !g_strv_contains(format->codecs, encoding->codec)) {
        g_autofree char *choices = g_strjoinv(" or ", (char **)format->codecs);
        return sp_fail_input(error, "%s cannot hold %s; use --codec %s", format->name,
                             encoding->codec, choices);
    }
    SpSize size = encoding->size_px;
    if (MAX(size.width, size.height) > format->max_side_px)
        return sp_fail_input(error, "%s holds at most %d pixels a side, not %dx%d", format->name,
                             format->max_side_px, size.width, size.height);
    if (format->trims_odd_sizes && MIN(size.width, size.height) < 2)
        return sp_fail_input(error, "%s needs at least 2 pixels a side, not %dx%d", format->name,
                             size.width, size.height);
    return !format->check || format->check(encoding, error);
}

double sp_quality_scale(const SpEncoding *encoding, double worst, double usual, double best)
{
    const double usual_quality = SP_QUALITY_USUAL;
    if (encoding->quality == SP_QUALITY_DEFAULT)
        return usual;
    double above = encoding->quality - usual_quality;
    return above < 0 ? usual + (usual - worst) * above / usual_quality
                     : usual + (best - usual) * above / (100 - usual_quality);
}

char *sp_format_media_type(const SpFormat *format, const char *path, GError **error)
{
    if (!format->codecs)
        return g_strdup(format->media_type);
    g_autofree char *codecs = sp_video_codecs_string(path, error);
    return codecs ? g_strdup_printf("%s; codecs=\"%s\"", format->media_type, codecs) : NULL;
}
