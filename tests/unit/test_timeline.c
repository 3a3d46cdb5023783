#include <math.h>

#include "job/flow.h"
#include "job/timeline.h"
#include "run/output.h"

static double distance(SpPoint a, SpPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

// Runs `check` on riso jobs with random ranges.
static void with_random_jobs(const void *check)
{
    g_autoptr(GArray) settings = g_array_new(false, false, sizeof(SpSetting));
    g_autoptr(SpRequest) request = sp_request_new("riso", settings, NULL);
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    for (int i = 0; i < 300; i++) {
        SpJob job = request->job;
        job.start_s = g_rand_double_range(dice, -1, 1) * pow(10, i % 7);
        job.duration_s = g_rand_double_range(dice, 2, 20);
        job.fps = i % 2 ? (SpRate){30000, 1001} : (SpRate){g_rand_int_range(dice, 12, 121), 1};
        job.pointer = &(SpPointerPath){.count = 3, .stops = {{0, 0}, {1, 0.5}, {0.25, 1}}};
        (*(void (*const *)(const SpJob *))check)(&job);
    }
}

static void native_loop_closes_at_constant_speed(const SpJob *job)
{
    SpLoop loop = {.method = SP_METHOD_NATIVE, .frames = sp_job_frames(job)};
    double step = sp_look_value(job->look, "speed", false) / sp_rate_value(job->fps);
    for (int i = 0; i < loop.frames; i++) {
        SpPoint here = sp_timeline_moment(job, &loop, i).flow;
        SpPoint next = sp_timeline_moment(job, &loop, (i + 1) % loop.frames).flow;
        g_assert_cmpfloat_with_epsilon(distance(here, next), step, step * 0.01);
        g_assert_cmpfloat(hypot(here.x, here.y), <, 100);
    }
}

static void every_loop_starts_on_the_still(const SpJob *job)
{
    SpMoment still = sp_timeline_moment(job, &(SpLoop){.frames = 1}, 0);
    for (SpLoopMethod method = SP_METHOD_NATIVE; method <= SP_METHOD_PINGPONG; method++) {
        SpLoop loop = {method, sp_job_frames(job), 2, 3, sp_job_frames(job) - 1, false, {0}, {0}};
        SpMoment first = sp_timeline_moment(job, &loop, 0);
        g_assert_cmpfloat(first.time_s, ==, job->start_s);
        g_assert_cmpfloat(distance(first.flow, still.flow), ==, 0);
        g_assert_cmpfloat(sp_timeline_fade(&loop, 0, 1).progress, ==, 0);
        g_assert_cmpfloat(sp_timeline_incoming(job, &loop, loop.frames).time_s, ==, job->start_s);
        g_assert_cmpfloat(
            distance(sp_timeline_moment(job, &loop, loop.frames).pointer, still.pointer), ==, 0);
    }
}

static void pingpong_eases_and_never_hurries(const SpJob *job)
{
    SpLoop loop = {.method = SP_METHOD_PINGPONG, .frames = sp_job_frames(job)};
    double before = 0, fastest = 0;
    for (int i = 0; i < loop.frames; i++) {
        double speed = (sp_timeline_moment(job, &loop, (i + 1) % loop.frames).time_s -
                        sp_timeline_moment(job, &loop, i).time_s) *
                       sp_rate_value(job->fps);
        g_assert_cmpfloat(fabs(speed - before), <, 0.6);
        fastest = MAX(fastest, fabs(speed));
        before = speed;
    }
    g_assert_cmpfloat_with_epsilon(fastest, 1, 1e-6);
}

static void test_shards_cover_everything_once(void)
{
    for (int count = 0; count < 60; count++) {
        for (int shards = 1; shards < 70; shards++) {
            int covered = 0;
            for (int shard = 0, first; shard < shards; shard++) {
                int before = covered;
                sp_shard_range((SpShard){shard, shards}, count, &first, &covered);
                g_assert_cmpint(first, ==, before);
                g_assert_cmpint(covered - first, <=, sp_divide_up(count, shards));
            }
            g_assert_cmpint(covered, ==, count);
        }
    }
}

int main(int argc, char **argv)
{
    static void (*const checks[])(const SpJob *) = {native_loop_closes_at_constant_speed,
                                                    every_loop_starts_on_the_still,
                                                    pingpong_eases_and_never_hurries};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/timeline/native", &checks[0], with_random_jobs);
    g_test_add_data_func("/timeline/poster", &checks[1], with_random_jobs);
    g_test_add_data_func("/timeline/pingpong", &checks[2], with_random_jobs);
    g_test_add_func("/timeline/shards", test_shards_cover_everything_once);
    return g_test_run();
}
