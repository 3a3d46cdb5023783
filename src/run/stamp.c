#include "run/stamp.h"

#include <string.h>

#include "base/hash.h"
#include "encode/seal.h"
#include "run/loop.h"

#define PREFIX "shaderpress:"

enum { MARK_DIGITS = 6 };
enum { UNSEALED_BYTES = sizeof PREFIX - 1 + SP_REQUEST_DIGITS + 1 + SP_TOOLS_DIGITS };
enum { SEALED_BYTES = UNSEALED_BYTES + 1 + SP_SEAL_DIGITS };

static void describe_range(GString *text, const SpJob *job)
{
    g_string_append_printf(text, "range %d %d/%d %d %d\n", sp_job_frames(job), job->fps.frames,
                           job->fps.seconds, job->loop, sp_loop_sets_length(job));
}

static GString *describe_scene(const SpJob *job)
{
    SpSize size = sp_job_size_px(job);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "revision %d\nlook %s\nframe %dx%d %a\nseed %u\ntime %a\n",
                           SP_RENDER_REVISION, job->look->digest, size.width, size.height, job->dpr,
                           job->seed, job->start_s);
    g_string_append_printf(text, "samples %d %d\nalpha %d\n", job->supersample, job->motion_blur,
                           job->alpha);
    if (sp_job_dither(job))
        g_string_append_printf(text, "screen %d %d %d\n", sp_job_dither(job), sp_job_cell_px(job),
                               job->cell_pixels);
    for (int i = 0; job->pointer && i < MAX(job->pointer->count, 1); i++)
        g_string_append_printf(text, "pointer %d %a %a\n", job->pointer->orbits,
                               job->pointer->stops[i].x, job->pointer->stops[i].y);
    // Even one frame can depend on these: a shader may read the rate, and a blur spans a frame.
    if (job->look->shader || job->motion_blur > 1)
        g_string_append_printf(text, "rate %d/%d\n", job->fps.frames, job->fps.seconds);
    if (job->motion_blur > 1)
        g_string_append_printf(text, "frames %d\n", sp_job_frames(job));
    return text;
}

static void describe_colors(GString *text, const SpJob *job, bool is_moving)
{
    g_string_append_printf(text, "recolored %d\nscrim %d\n", sp_job_is_recolored(job), job->scrim);
    for (int i = 0; i < (is_moving ? sp_job_palette_count(job) : 1); i++) {
        SpPalette palette = sp_job_palette(job, i);
        for (int c = 0; c < palette.count; c++)
            g_string_append(text, sp_color_hex(palette.colors[c]).text);
        g_string_append_printf(text, " %a\n", i > 0 ? job->melt_ease_s : 0);
    }
}

static void put_checksum(const char *text, char *digits, size_t size)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(digits, checksum, size);
}

char *sp_scene_key(const SpJob *job)
{
    g_autoptr(GString) text = describe_scene(job);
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
    const SpJob *job = &output->job;
    bool is_animated = output->shape == SP_SHAPE_ANIMATION;
    g_autoptr(GString) text = describe_scene(job);
    describe_colors(text, job, is_animated || index > 0);
    if (is_animated || index > 0)
        describe_range(text, job);
    const char *codec = sp_format_codec(output->format, job->codec);
    bool is_usual = job->quality == SP_QUALITY_USUAL && job->max_bytes == 0;
    g_string_append_printf(text, "file %s %d %d %s %d %a\n", output->format->name, is_animated,
                           index, codec ? codec : "", is_usual ? SP_QUALITY_DEFAULT : job->quality,
                           job->max_bytes);
    SpStamp stamp = {0};
    put_checksum(text->str, stamp.request, sizeof stamp.request);
    if (index > 0)
        put_frame_mark(index, stamp.request + SP_REQUEST_DIGITS - MARK_DIGITS);
    return stamp;
}

bool sp_tools_find(SpStudio *studio, const SpFormat *format, SpTools *tools, GError **error)
{
    const SpContext *context = sp_studio_context(studio, error);
    if (!context)
        return false;
    g_autofree char *versions = format->versions();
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
