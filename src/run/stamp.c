#include "run/stamp.h"

#include <string.h>

#include "base/hash.h"
#include "encode/seal.h"
#include "file/file.h"
#include "job/options.h"

#define PREFIX "shaderpress:"

enum { MARK_DIGITS = 6 };
enum { UNSEALED_BYTES = sizeof PREFIX - 1 + SP_REQUEST_DIGITS + 1 + SP_TOOLS_DIGITS };
enum { SEALED_BYTES = UNSEALED_BYTES + 1 + SP_SEAL_DIGITS };

static GString *describe(const SpJob *job, unsigned scopes)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "revision %d\n", SP_RENDER_REVISION);
    sp_options_describe(NULL, job, scopes, text);
    // Even frame 0 can depend on the range: a shader may read the rate, and a blur spans a frame.
    if (job->look->shader || job->motion_blur > 1)
        g_string_append_printf(text, "%d/%d %d\n", job->fps.frames, job->fps.seconds,
                               job->motion_blur > 1 ? sp_job_frames(job) : 0);
    return text;
}

static void put_checksum(const char *text, char *digits, size_t size)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(digits, checksum, size);
}

char *sp_scene_key(const SpJob *job)
{
    g_autoptr(GString) text = describe(job, SP_AFFECTS_FIELD);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, -1);
}

static void put_frame_mark(int index, char mark[MARK_DIGITS + 1])
{
    g_snprintf(mark, MARK_DIGITS + 1, "%06x", sp_hash(index) >> 8);
}

bool sp_stamp_is_frame(const SpStamp *stamp, int index)
{
    char mark[MARK_DIGITS + 1];
    put_frame_mark(index, mark);
    return g_str_has_suffix(stamp->request, mark);
}

// Frame 0 of a sequence is the poster, stamp and all.
SpStamp sp_stamp_of(const SpOutput *output, int index)
{
    SpJob job = output->job;
    job.codec = sp_format_codec(output->format, job.codec);
    if (job.quality == SP_QUALITY_USUAL && job.max_bytes == 0)
        job.quality = SP_QUALITY_DEFAULT;
    bool is_animated = output->shape == SP_SHAPE_ANIMATION;
    g_autoptr(GString) text =
        describe(&job, SP_AFFECTS_FIELD | SP_AFFECTS_COLORS | SP_AFFECTS_ENCODING |
                           (is_animated || index > 0 ? SP_AFFECTS_MOTION : 0));
    g_string_append_printf(text, "%s %d %d", output->format->name, is_animated, index);
    if (output->format->has_quality && sp_job_is_preview(&output->job))
        g_string_append(text, " preview");
    if (job.finish.type == &sp_half_finish)
        g_string_append(text, " half");
    SpStamp stamp = {0};
    put_checksum(text->str, stamp.request, sizeof stamp.request);
    if (index > 0)
        put_frame_mark(index, stamp.request + SP_REQUEST_DIGITS - MARK_DIGITS);
    return stamp;
}

bool sp_tools_find(SpRenderer *renderer, const SpFormat *format, SpTools *tools, GError **error)
{
    const SpContext *context = sp_renderer_context(renderer, error);
    if (!context)
        return false;
    g_autofree char *versions = format->versions ? format->versions(format) : NULL;
    g_autofree char *text = g_strjoin("\n", SP_VERSION, sp_context_renderer(context),
                                      sp_context_driver(context), versions, NULL);
    put_checksum(text, tools->digits, sizeof tools->digits);
    return true;
}

char *sp_stamp_text(const SpStamp *stamp)
{
    return g_strconcat(PREFIX, stamp->request, ":", stamp->tools.digits, ":" SP_BLANK_SEAL, NULL);
}

// The stamp of `length` characters before the format's tail, or NULL.
static char *find_text(GMappedFile *file, const SpFormat *format, size_t length)
{
    size_t size = g_mapped_file_get_length(file), from_end = length + format->stamp_tail_bytes;
    if (size < from_end)
        return NULL;
    g_autofree char *text = g_strndup(g_mapped_file_get_contents(file) + size - from_end, length);
    return g_str_has_prefix(text, PREFIX) && strlen(text) == length ? g_steal_pointer(&text) : NULL;
}

SpStamped sp_stamp_read(const char *path, const SpFormat *format)
{
    if (format->stamp_tail_bytes < 0)
        return (SpStamped){.origin = SP_ORIGIN_RAW};
    g_autoptr(GMappedFile) file = sp_file_map(path);
    g_autofree char *sealed = file ? find_text(file, format, SEALED_BYTES) : NULL;
    g_autofree char *unsealed = file ? find_text(file, format, UNSEALED_BYTES) : NULL;
    const char *text = sealed ? sealed : unsealed;
    if (!text)
        return (SpStamped){.origin = SP_ORIGIN_STRANGER};

    SpStamped found = {.bytes = g_mapped_file_get_length(file)};
    found.is_intact =
        sealed && sp_seal_holds(format, g_mapped_file_get_contents(file), found.bytes, sealed);
    found.origin = found.is_intact || !sealed ? SP_ORIGIN_OURS : SP_ORIGIN_EDITED;
    g_strlcpy(found.stamp.request, text + strlen(PREFIX), sizeof found.stamp.request);
    g_strlcpy(found.stamp.tools.digits, text + UNSEALED_BYTES - SP_TOOLS_DIGITS,
              sizeof found.stamp.tools);
    return found;
}
