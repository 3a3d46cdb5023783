#include "run/stamp.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "run/loop.h"

#define PREFIX "shaderpress:"

enum { MARK_DIGITS = 6 };
enum { STAMP_BYTES = sizeof PREFIX - 1 + SP_REQUEST_DIGITS + 1 + SP_TOOLS_DIGITS };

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
    return g_strconcat(PREFIX, stamp->request, ":", stamp->tools.digits, NULL);
}

bool sp_stamp_read(const char *path, const SpFormat *format, SpStamp *stamp, size_t *bytes)
{
    struct stat status;
    if (format->stamp_tail_bytes < 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    char text[STAMP_BYTES + 1] = {0};
    off_t offset = status.st_size - format->stamp_tail_bytes - STAMP_BYTES;
    bool is_read = offset >= 0 && pread(descriptor, text, STAMP_BYTES, offset) == STAMP_BYTES;
    close(descriptor);
    if (!is_read || !g_str_has_prefix(text, PREFIX) || strlen(text) != STAMP_BYTES)
        return false;
    g_strlcpy(stamp->request, text + strlen(PREFIX), sizeof stamp->request);
    g_strlcpy(stamp->tools.digits, text + STAMP_BYTES - SP_TOOLS_DIGITS, sizeof stamp->tools);
    *bytes = (size_t)status.st_size;
    return true;
}
