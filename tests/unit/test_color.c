#include <string.h>

#include "base/error.h"
#include "color/palette_file.h"

static char *hex_list(const SpPalette *palette)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < palette->count; i++)
        g_string_append_printf(list, "%s%s", i ? " " : "", sp_color_hex(palette->colors[i]).text);
    return g_string_free(list, false);
}

static SpPalette parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    SpPalette palette;
    sp_palette_parse(text, &palette, &error);
    g_assert_no_error(error);
    return palette;
}

static void assert_colors(SpPalette palette, const char *expected)
{
    g_autofree char *found = hex_list(&palette);
    g_assert_cmpstr(found, ==, expected);
}

static void test_notations(void)
{
    static const char *const cases[][2] = {
        {"#123 1234 FFE800 0xff48b080", "#112233 #11223344 #ffe800 #ff48b080"},
        {"IVORY,RebeccaPurple,transparent", "#fffff0 #663399 #00000000"},
        {"rgb(0 169 92),RGBA(0, 169, 92, 50%)", "#00a95c #00a95c80"},
        {"rgb (100% 0% none / .2) rgb(300,-4,1e2)", "#ff000033 #ff0064"},
        {"hsl(18, 100%, 59%) hsl(-0.5turn 100 25) hwb(0 60% 60%)", "#ff6d2e #008080 #808080"},
        {"oklch(62.8% 0.2577 29.23deg) oklab(1 0 0)", "#ff0000 #ffffff"},
        {"[\"#000\", 'red']; blue | #fff,", "#000000 #ff0000 #0000ff #ffffff"},
        {"orange red", "#ffa500 #ff0000"},
        {"Orange Red, hot-pink", "#ff4500 #ff69b4"},
        {"#000\u00a0#fff\uff0cred", "#000000 #ffffff #ff0000"},
        {"000,111,222", "#000000 #111111 #222222"},
        {"264653-2a9d8f", "#264653 #2a9d8f"},
        {"https://coolors.co/palette/264653-2a9d8f/?ref=a#top", "#264653 #2a9d8f"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_colors(parse(cases[i][0]), cases[i][1]);
}

static void test_mistakes(void)
{
    static const char *const cases[][2] = {
        {"#12345", "3, 4, 6 or 8 digits"},
        {"red,hotpnik", "did you mean 'hotpink'"},
        {"navy blue, white", "unknown colour 'navyblue'"},
        {"rgb(1 2)", "like rgb(255 72 176)"},
        {"rgb(1 2 3", "like rgb("},
        {"rgb(1 2 3)x", "like rgb("},
        {"rgb(nan 0x10 inf)", "like rgb("},
        {"hsl(10% 20% 30%)", "like hsl("},
        {"cmyk(0 0 0 1)", "the functions are rgb"},
        {"255, 128, 100", "could be hex or red, green and blue"},
        {" , ", "no colours"},
        {"000 111 222 333 444 555 666 777 888 999 aaa bbb ccc ddd eee fff red", "at most 16"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(sp_palette_parse(cases[i][0], &(SpPalette){0}, &error));
        g_assert_error(error, SP_ERROR, SP_ERROR_INPUT);
        if (!strstr(error->message, cases[i][1]))
            g_test_fail_printf("%s: %s", cases[i][0], error->message);
    }
}

static void test_round_trips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        guint32 bits = g_rand_int(random);
        SpColor color = {bits, bits >> 8, bits >> 16, bits >> 24};
        SpOklab lab = sp_color_to_oklab(color);
        SpHex hex = sp_color_hex(color);
        g_autofree char *text = g_strdup_printf(
            "%s, rgb(%d %d %d / %f), oklab(%f %f %f / %f%%)", hex.text, color.r, color.g, color.b,
            color.a / 255.0, lab.lightness, lab.a, lab.b, color.a / 2.55);
        g_autofree char *expected = g_strjoin(" ", hex.text, hex.text, hex.text, NULL);
        assert_colors(parse(text), expected);
    }
}

static void test_spread(void)
{
    SpPalette two = parse("black white"), three = parse("#f00 #0f0 #00f"), one = parse("teal");
    assert_colors(sp_palette_spread(&two, 3), "#000000 #636363 #ffffff"); // OKLab's middle grey
    assert_colors(sp_palette_spread(&three, 3), "#ff0000 #00ff00 #0000ff");
    assert_colors(sp_palette_spread(&three, 2), "#ff0000 #0000ff");
    assert_colors(sp_palette_spread(&one, 2), "#008080 #008080");
    g_assert_cmpstr(sp_color_hex(sp_palette_spread(&three, 5).colors[2]).text, ==, "#00ff00");
}

static void test_fade_keeps_its_hue(void)
{
    SpPalette from = parse("red"), to = parse("transparent");
    assert_colors(sp_palette_mix(&from, &to, 0.5), "#ff000080");
}

static void test_sort(void)
{
    SpPalette palette = parse("transparent yellow blue white red");
    sp_palette_sort(&palette);
    assert_colors(palette, "#0000ff #ff0000 #ffff00 #ffffff #00000000");
}

static void test_builtins_run_dark_to_light(void)
{
    g_autoptr(GArray) items = sp_palette_file_builtin();
    g_assert_cmpuint(items->len, >=, 16);
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *name = g_ascii_strup(g_array_index(items, SpPaletteItem, i).name, -1);
        SpPalette palette;
        g_assert_true(sp_palette_find(name, &palette, NULL));
        g_autofree char *listed = hex_list(&palette);
        sp_palette_sort(&palette);
        assert_colors(palette, listed);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/color/notations", test_notations);
    g_test_add_func("/color/mistakes", test_mistakes);
    g_test_add_func("/color/round-trips", test_round_trips);
    g_test_add_func("/color/spread", test_spread);
    g_test_add_func("/color/fade-keeps-its-hue", test_fade_keeps_its_hue);
    g_test_add_func("/color/sort", test_sort);
    g_test_add_func("/color/builtins-run-dark-to-light", test_builtins_run_dark_to_light);
    return g_test_run();
}
