#include <math.h>

#include "fake_source.h"
#include "loop/planner.h"

static double period_s;

static double waves(int x, G_GNUC_UNUSED int y, double time_s)
{
    return 0.4 + 0.3 * sin(x * 0.05 + 2 * G_PI * time_s / period_s);
}

static double waves_and_a_passing_dot(int x, int y, double time_s)
{
    return fabs(x - 20 - 5 * time_s) < 1.5 && abs(y - 30) < 2 ? 1 : waves(x, y, time_s);
}

static double ramp_with_no_past(int x, G_GNUC_UNUSED int y, double time_s)
{
    return time_s < 0 ? 1 : x * 0.003 + 0.05 * time_s;
}

static SpLoop plan(Gray *gray, const char *options)
{
    g_auto(Fake) fake = fake_new(gray, options);
    SpLoop loop;
    g_assert_true(sp_loop_plan(fake.renderer, &fake.request->job, &loop, NULL));
    return loop;
}

static void test_finds_any_period(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    for (int i = 0; i < 12; i++) {
        period_s = g_rand_double_range(dice, 0.5, 20);
        SpLoop loop = plan(waves, "size=96x54 loop=auto");
        g_assert_cmpint(loop.method, ==, SP_METHOD_PERIOD);
        g_assert_cmpfloat_with_epsilon(loop.period_s, period_s, 0.005);
        g_assert_cmpint(loop.periods, ==, MAX(lround(8 / period_s), 1));
        g_assert_cmpfloat_with_epsilon(loop.frames, loop.periods * period_s * 30, 0.7);
    }
}

static void test_keeps_a_given_duration(void)
{
    period_s = 2;
    g_assert_cmpint(plan(waves, "size=96x54 loop=auto duration=4").method, ==, SP_METHOD_PERIOD);
    SpLoop loop = plan(waves, "size=96x54 loop=auto duration=5");
    g_assert_cmpint(loop.method, ==, SP_METHOD_CROSSFADE);
    g_assert_cmpint(loop.frames, ==, 150);
}

static void test_a_small_dot_rules_out_a_period(void)
{
    period_s = 2;
    SpLoop loop = plan(waves_and_a_passing_dot, "size=480x270 loop=auto fps=10");
    g_assert_cmpint(loop.method, ==, SP_METHOD_CROSSFADE);
    g_assert_false(loop.holds_at_zero);
}

static void test_a_fade_waits_where_there_is_no_past(void)
{
    g_assert_true(plan(ramp_with_no_past, "size=96x54 loop=auto").holds_at_zero);
    g_assert_false(plan(ramp_with_no_past, "size=96x54 loop=auto time=9").holds_at_zero);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/planner/periods", test_finds_any_period);
    g_test_add_func("/planner/duration", test_keeps_a_given_duration);
    g_test_add_func("/planner/small-dot", test_a_small_dot_rules_out_a_period);
    g_test_add_func("/planner/no-past", test_a_fade_waits_where_there_is_no_past);
    return g_test_run();
}
