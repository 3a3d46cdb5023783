#include "run/output.h"

#include <string.h>

#include "base/error.h"
#include "encode/seal.h"
#include "file/file.h"

enum { MOST_WHOLE_FRAME_PX = 8192 * 8192 };

static void output_clear(void *output)
{
    SpOutput *self = output;
    g_free(self->path);
    sp_card_free(self->job.card);
}

GArray *sp_outputs_new(void)
{
    GArray *outputs = g_array_new(false, false, sizeof(SpOutput));
    g_array_set_clear_func(outputs, output_clear);
    return outputs;
}

static const SpFormat *find_format(const char *path, const char *format_name, GError **error)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot + 1 : NULL;
    if (format_name && (!extension || sp_file_is_stream(path)))
        return sp_format_find(format_name, error);
    if (extension)
        return sp_format_find(extension, error);
    if (g_str_equal(path, "-"))
        sp_fail_input(error, "a pipe needs --format y4m, rgba or png");
    else
        sp_fail_input(error, "add an extension, such as .png or .mp4, to pick the format");
    return NULL;
}

static bool is_video(const SpFormat *format)
{
    return format && format->can_animate &&
           !(format->media_type && g_str_has_prefix(format->media_type, "image/"));
}

bool sp_request_has_video(const SpRequest *request)
{
    for (guint i = 0; i < request->outputs->len; i++)
        if (is_video(find_format(request->outputs->pdata[i], request->format, NULL)))
            return true;
    return false;
}

static bool choose_shape(SpOutput *self, bool is_beside_video, GError **error)
{
    const SpFormat *format = self->format;
    bool is_numbered = self->name.end > 0, has_length = self->job.has_duration;
    if (is_numbered && !format->can_be_still)
        return sp_fail_input(error, "a frame sequence needs a still format, such as .png");
    if (self->is_stream && !format->can_pipe)
        return sp_fail_input(error,
                             "%s cannot go through a pipe; use y4m, rgba or png, or write a "
                             "file",
                             format->name);
    if (self->is_stream && self->job.max_bytes > 0)
        return sp_fail_input(error, "--max-size needs a file, not a pipe");

    bool is_poster = is_beside_video && !is_video(format);
    if (!is_numbered && format->can_animate &&
        (!format->can_be_still || (has_length && !is_poster)))
        self->shape = SP_SHAPE_ANIMATION;
    else if (is_numbered || (self->is_stream && has_length))
        self->shape = SP_SHAPE_SEQUENCE;
    // Frames in a pipe are on their way to becoming a clip. Numbered files are stills of their
    // times.
    bool loops_unasked = self->shape != SP_SHAPE_STILL && !is_numbered;
    if (self->shape == SP_SHAPE_STILL || self->job.loop == SP_LOOP_UNSAID)
        self->job.loop = loops_unasked ? SP_LOOP_AUTO : SP_LOOP_NONE;
    return true;
}

bool sp_output_is_lossy_video(const SpOutput *output, int quality)
{
    // Far above the usual quality, a codec keeps too much for a guess to hide in its error.
    enum { HIGHEST_QUALITY = 80 };
    return is_video(output->format) && output->format->has_quality && quality <= HIGHEST_QUALITY;
}

int sp_output_frames(const SpOutput *output, const SpLoop *loop)
{
    if (!sp_job_has_free_length(&output->job))
        return sp_job_frames(&output->job);
    return loop ? loop->frames : 0;
}

SpEncoding sp_output_encoding(const SpOutput *output, int frames)
{
    const SpJob *job = &output->job;
    SpPicture picture = sp_finish_blank(&job->finish);
    bool is_animated = output->shape == SP_SHAPE_ANIMATION;
    // 4:2:0 video has one colour for 2x2 pixels, so a smaller cell would mix with its neighbours.
    int scale = job->cell_pixels && output->format->trims_odd_sizes ? 2 : 1;
    return (SpEncoding){
        .format = output->format,
        .finish = &job->finish,
        .kind = picture.kind,
        .size_px = {picture.size_px.width * scale, picture.size_px.height * scale},
        .step_px = picture.step_px * scale,
        .is_doubled = scale == 2,
        .has_inks = job->finish.has_inks,
        .has_steady_inks = job->look->kind == SP_LOOK_INK && !job->melt,
        .has_alpha = job->alpha,
        .is_sharp = job->look->is_sharp && !job->finish.has_inks,
        .has_specks = sp_look_has_specks(job->look),
        .is_animated = is_animated,
        .is_loop = is_animated && job->loop != SP_LOOP_NONE,
        .frames = is_animated ? frames : 1,
        .fps = job->fps,
        .codec = job->codec,
        .quality = job->quality,
        .is_preview = sp_job_is_preview(job),
        .stamp = SP_BLANK_SEAL,
    };
}

static bool describe(SpOutput *self, SpNaming naming, GError **error)
{
    self->format = find_format(self->path, naming.format, error);
    if (!self->format || !choose_shape(self, naming.is_beside_video, error))
        return false;
    if (!self->job.has_fps && self->format->usual_fps > 0)
        self->job.fps = (SpRate){self->format->usual_fps, 1};
    if (!sp_job_check(&self->job, error))
        return false;
    // What a format has no use for must not reach its fingerprint.
    if (!self->format->codecs)
        self->job.codec = NULL;
    if (!self->format->has_quality)
        self->job.quality = SP_QUALITY_DEFAULT;
    SpEncoding encoding = sp_output_encoding(self, sp_job_frames(&self->job));
    SpSize size = encoding.size_px;
    if (!self->format->takes_bands && (double)size.width * size.height > MOST_WHOLE_FRAME_PX)
        return sp_fail_input(error, "%dx%d is over %s's limit of %d pixels; PNG has none",
                             size.width, size.height, self->format->name, MOST_WHOLE_FRAME_PX);
    return sp_encoding_check(&encoding, error);
}

static bool add_card(SpOutput *self, GError **error)
{
    SpJob *job = &self->job;
    // Video leaves grain out, but could not take it out of a card's pixels.
    if (self->shape == SP_SHAPE_ANIMATION)
        job->finish.blank.grain.strength = 0;
    job->card = sp_card_new(&job->card_options, error);
    return job->card != NULL;
}

bool sp_outputs_add(GArray *outputs, const SpJob *job, const char *path, SpNaming naming,
                    GError **error)
{
    g_autofree char *copy = g_strdup(path);
    SpOutput self = {
        .job = *job, .path = copy, .is_stream = sp_file_is_stream(path), .shard = {0, 1}};
    sp_job_resolve(&self.job);
    if (!sp_job_check(&self.job, error) || !sp_sequence_name_parse(copy, &self.name, error) ||
        !sp_file_check_path(path, error))
        return false;
    if (!describe(&self, naming, error)) {
        g_prefix_error(error, "%s: ", g_str_equal(path, "-") ? "-o -" : path);
        return false;
    }
    self.job.card = NULL;
    if (self.job.finish.params.has_card && !add_card(&self, error))
        return false;
    self.is_named = naming.is_literal && self.name.end == 0;
    self.path = g_steal_pointer(&copy);
    g_array_append_val(outputs, self);
    return true;
}

void sp_shard_range(SpShard shard, int count, int *first, int *end)
{
    *first = (int)(((int64_t)count * shard.index + shard.count - 1) / shard.count);
    *end = (int)(((int64_t)count * (shard.index + 1) + shard.count - 1) / shard.count);
}
