#include "base/error.h"
#include "base/hash.h"
#include "fake_source.h"
#include "run/frames.h"
#include "run/run.h"

// What a sink was given: "FRAME:TOP_ROW " for a picture, "finish " and "free ".
typedef struct {
    SpSink base;
    GString *log;
    int fails_at;
} Recorder;

static bool record_write(SpSink *sink, const SpPicture *picture, GError **error)
{
    Recorder *self = (Recorder *)sink;
    int frame = picture->plane->data[0];
    g_string_append_printf(self->log, "%d:%d ", frame, picture->top_px);
    return frame != self->fails_at || sp_fail_run(error, "the disk is full");
}

static bool record_finish(SpSink *sink, G_GNUC_UNUSED GError **error)
{
    g_string_append(((Recorder *)sink)->log, "finish ");
    return true;
}

static void record_free(SpSink *sink)
{
    g_string_append(((Recorder *)sink)->log, "free ");
    g_free(sink);
}

static SpSink *recorder_new(GString *log, int fails_at)
{
    return g_memdup2(&(Recorder){{record_write, record_finish, record_free}, log, fails_at},
                     sizeof(Recorder));
}

static SpSink *open_recorder(void *log, G_GNUC_UNUSED int index)
{
    return recorder_new(log, -1);
}

// At one frame a second, a frame's level is its number.
static double frame_number(G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, double time_s)
{
    return (time_s + 0.5) / UINT8_MAX;
}

static bool run(Fake *fake, int band_rows, SpTrack *tracks, size_t count, GError **error)
{
    SpLoop straight = {.frames = 200};
    for (size_t i = 0; i < count; i++) {
        tracks[i].job = &fake->request->job;
        tracks[i].loop = &straight;
    }
    g_autoptr(SpQueue) queue = sp_queue_new();
    SpFrameLoop loop = {.renderer = fake->renderer, .queue = queue, .band_rows = band_rows};
    return sp_frames_run(&loop, tracks, count, error) && sp_queue_drain(queue, error);
}

static void test_tracks_share_each_frame(void)
{
    g_auto(Fake) fake = fake_new(frame_number, "size=4x4 fps=1");
    g_autoptr(GString) video = g_string_new(NULL);
    g_autoptr(GString) stills = g_string_new(NULL);
    SpTrack tracks[] = {
        {.end = 3, .sink = recorder_new(video, -1)},
        {.first = 2,
         .end = 6,
         .is_skipped = (guint8[]){0, 1, 1, 0},
         .open = open_recorder,
         .data = stills,
         .is_ordered = true},
    };
    g_assert_true(run(&fake, 0, tracks, 2, NULL));
    g_assert_cmpstr(video->str, ==, "0:0 1:0 2:0 finish free ");
    g_assert_cmpstr(stills->str, ==, "2:0 finish free 5:0 finish free ");
    g_assert_cmpint(fake.source->draws, ==, 4);
}

static void test_bands_come_in_order(void)
{
    g_auto(Fake) fake = fake_new(frame_number, "size=4x10 fps=1");
    g_autoptr(GString) log = g_string_new(NULL);
    SpTrack track = {.end = 2, .open = open_recorder, .data = log, .is_ordered = true};
    g_assert_true(run(&fake, 4, &track, 1, NULL));
    g_assert_cmpstr(log->str, ==, "0:0 0:4 0:8 finish free 1:0 1:4 1:8 finish free ");
}

static void test_a_failing_sink_stops_the_loop(void)
{
    g_auto(Fake) fake = fake_new(frame_number, "size=4x4 fps=1");
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(run(&fake, 0, &(SpTrack){.end = 200, .sink = recorder_new(log, 1)}, 1, &error));
    g_assert_cmpstr(error->message, ==, "the disk is full");
    g_assert_cmpstr(log->str, ==, "0:0 1:0 free ");
    g_assert_cmpint(fake.source->draws, <, 200);
}

static double noise(int x, int y, double time_s)
{
    return sp_hash(x + 1000 * y + 1000000 * (int)time_s) / 0x1p32;
}

static char *find_nothing(G_GNUC_UNUSED void *data, G_GNUC_UNUSED guint index)
{
    return NULL;
}

static SpSink *open_meter(void *log, G_GNUC_UNUSED guint index, G_GNUC_UNUSED const SpLoop *loop)
{
    return recorder_new(log, -1);
}

static void test_trials_and_meters_shade_nothing_again(void)
{
    g_auto(Fake) fake = fake_new(noise, "size=64x64 fps=1 duration=3 loop=none max-size=5kB");
    g_autoptr(GArray) outputs = sp_outputs_new();
    for (const char **name = (const char *[]){"a.webp", "a.jpg", NULL}; *name; name++) {
        g_autofree char *path = g_build_filename(fake.folder, *name, NULL);
        g_assert_true(sp_outputs_add(outputs, &fake.request->job, path, (SpNaming){0}, NULL));
    }
    sp_output_at(outputs, 0)->is_measured = true;
    g_autoptr(GString) log = g_string_new(NULL);
    SpRunOptions options = {.claims = sp_claims_new(false),
                            .drafting = &(SpDrafting){find_nothing, open_meter, log}};
    g_autoptr(GArray) results = sp_run_make(fake.renderer, outputs, options, NULL);
    sp_claims_free(options.claims);
    g_assert_nonnull(results);
    g_assert_cmpint(sp_result_at(results, 0)->quality, <, SP_QUALITY_USUAL);
    g_assert_cmpint(sp_result_at(results, 0)->bytes, <=, 5000);
    g_assert_true(g_regex_match_simple("^(\\d+:0 ){3}finish free $", log->str, 0, 0));
    g_assert_cmpint(fake.source->draws, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frame-loop/sharing", test_tracks_share_each_frame);
    g_test_add_func("/frame-loop/bands", test_bands_come_in_order);
    g_test_add_func("/frame-loop/failure", test_a_failing_sink_stops_the_loop);
    g_test_add_func("/frame-loop/trials", test_trials_and_meters_shade_nothing_again);
    return g_test_run();
}
