#include <math.h>

#include "job/values.h"

static void test_rates(void)
{
    static const struct {
        const char *text;
        SpRate rate;
    } cases[] = {{"30", {30, 1}},
                 {"29.97", {30000, 1001}},
                 {"23.976", {24000, 1001}},
                 {"23.98", {24000, 1001}},
                 {"59.94", {60000, 1001}},
                 {"12.5", {25, 2}},
                 {"60000/2002", {30000, 1001}},
                 {"29.9", {299, 10}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SpRate rate;
        g_assert_true(sp_parse_rate(cases[i].text, &rate, NULL));
        g_assert_cmpint(rate.frames, ==, cases[i].rate.frames);
        g_assert_cmpint(rate.seconds, ==, cases[i].rate.seconds);
    }
    for (const char *const *bad = (const char *[]){"", "0", "-1", "nan", "1/0", "30/", "1e9", NULL};
         *bad; bad++)
        g_assert_false(sp_parse_rate(*bad, &(SpRate){0}, NULL));
}

static void test_fractions_keep_their_value(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        int seconds = g_rand_int_range(dice, 1, 2000);
        int frames = g_rand_int_range(dice, seconds, 200 * seconds);
        g_autofree char *text = g_strdup_printf("%d/%d", frames, seconds);
        SpRate rate;
        g_assert_true(sp_parse_rate(text, &rate, NULL));
        g_assert_cmpint((gint64)rate.frames * seconds, ==, (gint64)frames * rate.seconds);
        g_assert_cmpint(sp_common_divisor(rate.frames, rate.seconds), ==, 1);
    }
}

static void test_sizes(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(2);
    static const char *const signs[] = {"x", "X", "×", " x "};
    for (int i = 0; i < 2000; i++) {
        int width = g_rand_int_range(dice, -9, 70000), height = g_rand_int_range(dice, -9, 70000);
        g_autofree char *text = g_strdup_printf("%d%s%d", width, signs[i % 4], height);
        SpSize size;
        bool is_valid = MIN(width, height) > 0 && MAX(width, height) <= SP_MAX_SIDE_PX;
        g_assert_cmpint(sp_parse_size(text, &size, NULL), ==, is_valid);
        g_assert_true(!is_valid || (size.width == width && size.height == height));
    }
}

static void test_units(void)
{
    double value;
    g_assert_true(sp_parse_bytes("1.5MB", &value, NULL) && value == 1500000);
    g_assert_true(sp_parse_bytes("2 kib", &value, NULL) && value == 2048);
    g_assert_false(sp_parse_bytes("MB", &value, NULL));
    g_assert_true(sp_parse_seconds("300", 0.001, 0, 9, &value, NULL) && value == 0.3);
    g_assert_true(sp_parse_seconds("0.3s", 0.001, 0, 9, &value, NULL) && value == 0.3);
    g_assert_true(sp_parse_seconds("1500ms", 1, 0, 9, &value, NULL) && value == 1.5);
    g_assert_false(sp_parse_seconds("inf", 1, 0, INFINITY, &value, NULL));
}

static void test_pointer(void)
{
    SpPointerPath path;
    g_assert_true(sp_parse_pointer("0.25,50% ; 1,0", &path, NULL));
    g_assert_cmpint(path.count, ==, 2);
    g_assert_true(path.stops[0].x == 0.25 && path.stops[0].y == 0.5 && path.stops[1].x == 1);
    g_assert_false(sp_parse_pointer("640,360", &path, NULL));
    g_assert_false(sp_parse_pointer("0.5", &path, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values/rates", test_rates);
    g_test_add_func("/values/fractions-keep-their-value", test_fractions_keep_their_value);
    g_test_add_func("/values/sizes", test_sizes);
    g_test_add_func("/values/units", test_units);
    g_test_add_func("/values/pointer", test_pointer);
    return g_test_run();
}
