#include "run/schedule.h"

#include <string.h>

#include "loop/seam.h"
#include "run/budget.h"

enum {
    BANDED_FROM_PX = 3840 * 2400,
    BAND_PX = 2 << 20,
    // An open video encoder holds many frames, so few of them share a group.
    MOST_OPEN_PX = 3 * 1920 * 1080,
    MOST_OPEN_FILES = 8,
};

static double area_px(const SpOutput *output)
{
    SpSize size = output->job.finish.blank.size_px;
    return (double)size.width * size.height;
}

static double scene_area_px(const SpOutput *output)
{
    SpSize size = sp_job_size_px(&output->job);
    return (double)size.width * size.height;
}

static bool is_banded(const SpOutput *output)
{
    return output->format->takes_bands && output->shape != SP_SHAPE_ANIMATION &&
           area_px(output) > BANDED_FROM_PX;
}

static bool has_budget(const SpWriter *writer)
{
    return writer->output->job.max_bytes > 0 && writer->first < writer->end;
}

static int compare_writers(const void *first, const void *second)
{
    const SpWriter *a = first, *b = second;
    const SpOutput *one = a->output, *other = b->output;
    // A file that cannot be made to fit should fail the run before any other is written.
    if (one->job.max_bytes > 0 && one->format->has_quality != other->format->has_quality)
        return one->format->has_quality ? 1 : -1;
    // Small scenes come first, since a meter may fail the run too.
    if (scene_area_px(one) != scene_area_px(other))
        return scene_area_px(one) < scene_area_px(other) ? -1 : 1;
    int by_scene = strcmp(a->scene, b->scene), by_frame = a->first - b->first;
    return by_scene ? by_scene : by_frame ? by_frame : (int)other->shape - (int)one->shape;
}

static bool can_join(const SpWriter *lead, const SpWriter *writer)
{
    const SpOutput *first = lead->output, *output = writer->output;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, a frame is shaded twice
    bool has_same_loop = memcmp(&lead->result->loop, &writer->result->loop, sizeof(SpLoop)) == 0 &&
                         sp_rate_value(first->job.fps) == sp_rate_value(output->job.fps);
    return g_str_equal(lead->scene, writer->scene) && is_banded(first) == is_banded(output) &&
           (output->shape == SP_SHAPE_STILL || has_same_loop);
}

// How many of the leading writers form a group.
static size_t count_group(const SpWriter *writers, size_t count)
{
    // At the least, there is room for two codecs at full size and at half size.
    double most_open_px = MAX(MOST_OPEN_PX, 2.5 * scene_area_px(writers->output)), open_px = 0;
    for (size_t i = 0, open = 0, trials = 0; i < count; i++) {
        const SpOutput *output = writers[i].output;
        bool stays_open = output->shape == SP_SHAPE_ANIMATION || is_banded(output);
        open += stays_open;
        open_px += stays_open * area_px(output);
        trials += has_budget(&writers[i]);
        if (open > MOST_OPEN_FILES || open_px > most_open_px || trials > MOST_OPEN_FILES ||
            !can_join(writers, &writers[i]))
            return i;
    }
    return count;
}

// A native loop is seamless by construction, and measuring would slow the fast path.
static bool wants_seam(const SpWriter *writer)
{
    const SpLoop *loop = &writer->result->loop;
    return loop->method != SP_METHOD_NONE && loop->method != SP_METHOD_NATIVE &&
           writer->end - writer->first == loop->frames && !writer->is_fresh &&
           !is_banded(writer->output);
}

static void add_meter(SpFrameLoop *loop, GArray *tracks, const SpWriter *writer, SpSink *meter)
{
    SpTrack track = {&writer->output->job, &writer->result->loop,
                     .end = writer->result->loop.frames, .sink = meter,
                     .is_lossy = sp_output_is_lossy_video(writer->output, writer->quality)};
    g_array_append_val(tracks, track);
    loop->total += track.end;
}

static GArray *tracks_of(SpFrameLoop *loop, SpWriter *writers, size_t count)
{
    GArray *tracks = g_array_new(false, false, sizeof(SpTrack));
    for (SpWriter *writer = writers; writer < writers + count; writer++) {
        if (writer->first < writer->end)
            g_array_append_vals(tracks, (SpTrack[]){sp_writer_track(writer)}, 1);
        if (writer->meter)
            add_meter(loop, tracks, writer, g_steal_pointer(&writer->meter));
    }
    SpResult *result = writers->result;
    if (wants_seam(writers))
        add_meter(loop, tracks, writers, sp_seam_meter_new(&result->loop, &result->seam));
    return tracks;
}

static bool run_group(SpFrameLoop *loop, SpWriter *writers, size_t count, GError **error)
{
    const SpOutput *lead = writers->output;
    bool has_trials = lead->job.max_bytes > 0;
    g_autoptr(SpSpool) spool = has_trials ? sp_spool_new(lead->path, error) : NULL;
    if (has_trials && !spool)
        return false;
    loop->spool = spool;
    int width = lead->job.finish.blank.size_px.width;
    loop->band_rows = is_banded(lead) ? sp_divide_up(BAND_PX / width, 64) * 64 : 0;
    g_autoptr(GArray) tracks = tracks_of(loop, writers, count);
    // Stills need no wait. Otherwise the next encoders should not open while these hold frames.
    bool waits = has_trials || lead->shape == SP_SHAPE_ANIMATION || writers->result->loop.method;
    if (!sp_frames_run(loop, (SpTrack *)tracks->data, tracks->len, error) ||
        (waits && !sp_queue_drain(loop->queue, error)))
        return false;
    for (SpWriter *writer = writers; writer < writers + count; writer++) {
        if (has_budget(writer) && !sp_budget_fit(loop, writer, error))
            return false;
        if (writer->output->shape != SP_SHAPE_STILL)
            writer->result->seam = writers->result->seam;
    }
    return true;
}

bool sp_schedule_run(SpFrameLoop loop, GArray *writers, GError **error)
{
    g_autoptr(SpQueue) queue = loop.queue = sp_queue_new();
    g_array_sort(writers, compare_writers);
    for (size_t first = 0, count; first < writers->len; first += count) {
        SpWriter *group = &g_array_index(writers, SpWriter, first);
        count = count_group(group, writers->len - first);
        if (!run_group(&loop, group, count, error))
            return false;
    }
    return sp_queue_drain(queue, error);
}
