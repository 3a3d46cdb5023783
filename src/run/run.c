#include "run/run.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "loop/planner.h"
#include "run/budget.h"
#include "run/clashes.h"
#include "run/schedule.h"

enum { BORROWING_REACH = 16 }; // writers; enough for all of a bundle's pixel ratios

static void result_clear(void *result)
{
    sp_file_free(((SpResult *)result)->draft);
}

static GArray *results_new(guint count)
{
    GArray *results = g_array_sized_new(false, false, sizeof(SpResult), count);
    g_array_set_clear_func(results, result_clear);
    while (results->len < count)
        g_array_append_val(results, ((SpResult){.quality = -1, .seam = -1}));
    return results;
}

static bool plan_loop(SpRenderer *renderer, SpWriter *writer, GError **error)
{
    SpLoop *loop = &writer->result->loop;
    return loop->frames > 0 || sp_loop_plan(renderer, &writer->output->job, loop, error);
}

// Planning can be costly, so a writer takes the plan of an earlier one if it would get the same.
static void borrow_loop(SpWriter *writer, const SpWriter *earlier)
{
    const SpJob *job = &writer->output->job, *other = &earlier->output->job;
    bool has_same_timing = job->loop == other->loop && job->fade_s == other->fade_s &&
                           job->has_duration == other->has_duration &&
                           sp_job_frames(job) == sp_job_frames(other) &&
                           sp_rate_value(job->fps) == sp_rate_value(other->fps);
    SpLoop straight = {.frames = sp_job_frames(job)};
    SpFrame first = {.job = job, .loop = &straight}, others = {.job = other, .loop = &straight};
    if (writer->result->loop.frames == 0 && g_str_equal(writer->scene, earlier->scene) &&
        has_same_timing && sp_frames_shade_alike(&first, &others))
        writer->result->loop = earlier->result->loop;
}

// Sets the numbers of the output's files in this shard: only 0, unless it is a sequence.
static bool find_range(SpRenderer *renderer, SpWriter *writer, GError **error)
{
    const SpOutput *output = writer->output;
    bool is_sequence = output->shape == SP_SHAPE_SEQUENCE;
    if (is_sequence && sp_job_has_free_length(&output->job) && !plan_loop(renderer, writer, error))
        return false;
    int files = is_sequence ? sp_output_frames(output, &writer->result->loop) : 1;
    sp_shard_range(output->shard, files, &writer->first, &writer->end);
    return true;
}

// Why a file is not what the request asks for, or NULL if it is.
static const char *fault_of(const SpOutput *output, int index, const char *path, SpStamped found)
{
    if (found.origin == SP_ORIGIN_EDITED)
        return "stale: changed since it was written";
    if (found.origin != SP_ORIGIN_OURS)
        return access(path, F_OK) != 0 ? "missing" : "stale: truncated, or not made by shaderpress";
    if (!found.is_intact)
        return "stale: made by an earlier version";
    if (!g_str_equal(found.stamp.request, sp_stamp_of(output, index).request))
        return "stale: made from other options or inputs";
    return NULL;
}

static bool check_output(SpRenderer *renderer, SpWriter writer, GPtrArray *faults, GError **error)
{
    const SpOutput *output = writer.output;
    if (output->is_stream || output->format->stamp_tail_bytes < 0)
        return sp_fail_input(error, "%s: --check needs a file in a format that holds a fingerprint",
                             output->path);
    if (!find_range(renderer, &writer, error))
        return false;
    for (int index = writer.first; index < writer.end; index++) {
        g_autofree char *path = sp_sequence_name_at(&output->name, index);
        SpStamped found = sp_stamp_read(path, output->format);
        const char *fault = fault_of(output, index, path, found);
        if (fault)
            g_ptr_array_add(faults, g_strdup_printf("%s: %s", path, fault));
        writer.result->skipped += !fault;
        writer.result->bytes += found.bytes;
    }
    return true;
}

GArray *sp_run_check(SpRenderer *renderer, const GArray *outputs, GPtrArray *faults, GError **error)
{
    g_autoptr(GArray) results = results_new(outputs->len);
    for (guint i = 0; i < outputs->len; i++) {
        SpWriter writer = {.output = sp_output_at(outputs, i), .result = sp_result_at(results, i)};
        if (!check_output(renderer, writer, faults, error))
            return NULL;
    }
    g_autoptr(GArray) leftovers = sp_outputs_find_leftovers(outputs, results);
    for (guint i = 0; i < leftovers->len; i++)
        g_ptr_array_add(faults, g_strdup_printf("%s: stale: left from a longer sequence",
                                                g_array_index(leftovers, SpLeftover, i).path));
    return g_steal_pointer(&results);
}

typedef struct {
    SpFrameLoop loop;
    SpRunOptions options;
    GArray *writers;
} Run;

// Looks at the files on disk, marks those that would come out the same, and claims the others.
static bool skip_fresh_files(Run *self, SpWriter *writer, guint place, GError **error)
{
    const SpOutput *output = writer->output;
    const SpDrafting *drafting = self->options.drafting;
    g_autoptr(GByteArray) is_fresh = g_byte_array_new();
    for (int index = writer->first; index < writer->end && !output->is_stream; index++) {
        g_autofree char *path = drafting ? drafting->find_earlier(drafting->data, place)
                                         : sp_sequence_name_at(&output->name, index);
        if (!path)
            return true;
        if (!sp_file_check_path(path, error))
            return false;
        SpStamped found =
            self->options.force ? (SpStamped){0} : sp_stamp_read(path, output->format);
        guint8 fresh = !fault_of(output, index, path, found) &&
                       g_str_equal(found.stamp.tools.digits, writer->tools.digits);
        if (!fresh && !drafting && !sp_file_is_stream(path))
            sp_claim(self->options.claims, path, output->is_named ? SP_ORIGIN_NAMED : found.origin);
        g_byte_array_append(is_fresh, &fresh, 1);
        writer->result->skipped += fresh;
        writer->result->bytes += fresh ? found.bytes : 0;
    }
    if (writer->result->skipped > 0)
        writer->is_fresh = g_steal_pointer(&is_fresh);
    return true;
}

// --max-size fits each file by itself, so each frame of a sequence gets a writer.
static void add_frame_writers(Run *self, const SpWriter *sequence)
{
    for (int index = sequence->first; index < sequence->end; index++) {
        if (sequence->is_fresh && sequence->is_fresh->data[index - sequence->first])
            continue;
        SpWriter writer = *sequence;
        writer.first = index;
        writer.end = index + 1;
        writer.is_fresh = NULL;
        writer.scene = g_ref_string_acquire(writer.scene);
        g_array_append_val(self->writers, writer);
    }
}

static bool add_writer(Run *self, const SpOutput *output, SpResult *result, guint place,
                       GError **error)
{
    const SpJob *job = &output->job;
    const SpFormat *format = output->format;
    const SpDrafting *drafting = self->options.drafting;
    SpRenderer *renderer = self->loop.renderer;
    g_auto(SpWriter) writer = {
        .output = output,
        .result = result,
        .quality = job->max_bytes > 0 ? sp_budget_first_quality(job) : job->quality,
        .keeps_draft = drafting,
    };
    if ((format->probe && !format->probe(sp_format_codec(format, job->codec), error)) ||
        !sp_tools_find(renderer, format, &writer.tools, error) ||
        !find_range(renderer, &writer, error) || !skip_fresh_files(self, &writer, place, error))
        return false;
    if (!output->is_stream)
        sp_files_sweep(output->path);
    bool is_done = result->skipped == writer.end - writer.first;
    if (is_done && !output->is_measured)
        return true;
    if (job->card && !sp_card_lay_out(job->card, sp_job_size_px(job), job->clear, error)) {
        g_prefix_error(error, "%s: ", output->path);
        return false;
    }
    if (self->options.is_rehearsal)
        return sp_renderer_try(renderer, job, error);

    g_autofree char *scene = sp_scene_key(job);
    writer.scene = g_ref_string_new(scene);
    for (guint back = 1; back <= MIN(self->writers->len, BORROWING_REACH); back++)
        borrow_loop(&writer, &g_array_index(self->writers, SpWriter, self->writers->len - back));
    if (!plan_loop(renderer, &writer, error))
        return false;
    if (output->is_measured)
        writer.meter = drafting->open_meter(drafting->data, place, &result->loop);
    if (output->shape == SP_SHAPE_ANIMATION)
        writer.end = is_done ? 0 : result->loop.frames;
    self->loop.total += is_done ? 0 : writer.end - writer.first - result->skipped;
    if (output->shape == SP_SHAPE_SEQUENCE && job->max_bytes > 0) {
        add_frame_writers(self, &writer);
    } else {
        g_array_append_val(self->writers, writer);
        writer = (SpWriter){0};
    }
    return true;
}

static bool remove_leftovers(const GArray *outputs, const GArray *results, GError **error)
{
    g_autoptr(GArray) leftovers = sp_outputs_find_leftovers(outputs, results);
    for (guint i = 0; i < leftovers->len; i++) {
        const SpLeftover *leftover = &g_array_index(leftovers, SpLeftover, i);
        // Another shard may get there first.
        if (unlink(leftover->path) == 0)
            leftover->result->removed++;
        else if (errno != ENOENT)
            return sp_fail_run(error, "cannot remove %s, left from a longer sequence: %s",
                               leftover->path, g_strerror(errno));
    }
    return true;
}

GArray *sp_run_make(SpRenderer *renderer, const GArray *outputs, SpRunOptions options,
                    GError **error)
{
    g_autoptr(GArray) results = results_new(outputs->len);
    g_autoptr(GArray) writers = g_array_new(false, false, sizeof(SpWriter));
    g_array_set_clear_func(writers, (GDestroyNotify)sp_writer_clear);
    Run self = {{.renderer = renderer, .on_progress = options.on_progress}, options, writers};
    for (guint i = 0; i < outputs->len; i++)
        if (!add_writer(&self, sp_output_at(outputs, i), sp_result_at(results, i), i, error))
            return NULL;
    if (options.is_rehearsal)
        return g_steal_pointer(&results);
    bool ok = sp_claims_settle(options.claims, error) &&
              sp_schedule_run(self.loop, writers, error) &&
              remove_leftovers(outputs, results, error);
    return ok ? g_steal_pointer(&results) : NULL;
}
