#include <string.h>

#include "job/names.h"

static void test_slugs(void)
{
    static const char *const cases[][2] = {
        {"Café & <Bar>", "café-bar"},
        {"Cafe\xcc\x81", "café"},
        {"../Read/Write", "read-write"},
        {"東京 夜", "東京-夜"},
        {"हिन्दी", "हिन्दी"},
        {"%04d {x}", "04d-x"},
        {"...", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *slug = sp_slug(cases[i][0]);
        g_assert_cmpstr(slug, ==, cases[i][1]);
    }
}

static void test_any_slug_is_safe(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    for (int i = 0; i < 2000; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        for (int length = g_rand_int_range(dice, 0, 300); length > 0; length--)
            g_string_append_unichar(name, g_rand_int_range(dice, 1, i % 2 ? 0x80 : 0x11000));
        g_autofree char *slug = sp_slug(name->str);
        g_assert_true(g_utf8_validate(slug, -1, NULL));
        g_assert_null(strpbrk(slug, "/\\.%{} \n\t:*?\"<>|"));
        g_assert_cmpuint(strlen(slug), <, 128);
        g_assert_true(*slug != '-');
    }
}

static void test_sequence_names_round_trip(void)
{
    static const char *const patterns[] = {"f%04d.png", "50%/a1%d2.png", "100%_%02d.png"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    for (int i = 0; i < 2000; i++) {
        SpSequenceName name;
        g_assert_true(sp_sequence_name_parse(patterns[i % 3], &name, NULL));
        int index = g_rand_int_range(dice, 0, i + 1);
        g_autofree char *path = sp_sequence_name_at(&name, index);
        g_autofree char *base_name = g_path_get_basename(path);
        g_assert_cmpint(sp_sequence_name_match(&name, base_name), ==, index);
    }
}

static void test_other_names_are_no_frames(void)
{
    SpSequenceName name;
    g_assert_true(sp_sequence_name_parse("f%04d.png", &name, NULL));
    g_assert_cmpint(sp_sequence_name_match(&name, "f001.png"), ==, -1);
    g_assert_cmpint(sp_sequence_name_match(&name, "g0001.png"), ==, -1);
    g_assert_true(sp_sequence_name_parse("my%20dog %s%n.png", &name, NULL) && name.end == 0);
    g_assert_false(sp_sequence_name_parse("%d-%d.png", &name, NULL));
}

static void test_relative_paths(void)
{
    g_autofree char *down = sp_path_from("a/sheet.html", "a/b/x.png");
    g_autofree char *across = sp_path_from("out/sheet.html", "outer/x.png");
    g_assert_cmpstr(down, ==, "b/x.png");
    g_assert_cmpstr(across, ==, "../outer/x.png");
}

static char *in_brackets(const char *name, G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error)
{
    return g_strdup_printf("[{%s}]", name);
}

// Any text comes back from its escaped form, and a value is never filled in again.
static void test_placeholders(void)
{
    static const char alphabet[] = "{{}}a /.%d\n\xc3";
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    for (int i = 0; i < 2000; i++) {
        char text[12] = {0};
        for (int j = g_rand_int_range(dice, 0, sizeof text) - 1; j >= 0; j--)
            text[j] = alphabet[g_rand_int_range(dice, 0, sizeof alphabet - 1)];
        g_autoptr(GString) pattern = g_string_new(text);
        g_string_replace(pattern, "{", "{{", 0);
        g_string_replace(pattern, "}", "}}", 0);
        g_assert_null(sp_placeholders_find_field(pattern->str));
        g_string_append(pattern, "{Title}");
        g_autofree char *filled = sp_placeholders_fill(pattern->str, in_brackets, NULL, NULL);
        g_autofree char *expected = g_strconcat(text, "[{title}]", NULL);
        g_assert_cmpstr(filled, ==, expected);
        g_autofree char *part = sp_name_part(text);
        g_assert_true(!strpbrk(part, "/%{ \n") && *part != '.');
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/slugs", test_slugs);
    g_test_add_func("/names/any-slug-is-safe", test_any_slug_is_safe);
    g_test_add_func("/names/sequence-names-round-trip", test_sequence_names_round_trip);
    g_test_add_func("/names/other-names-are-no-frames", test_other_names_are_no_frames);
    g_test_add_func("/names/relative-paths", test_relative_paths);
    g_test_add_func("/names/placeholders", test_placeholders);
    return g_test_run();
}
