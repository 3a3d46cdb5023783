// What every built-in look promises about colours, the ground and the clear part of the frame.
// `-m thorough` tries every clear side of each look, rather than two.
#include <math.h>

#include "base/assets.h"
#include "gl/context.h"
#include "gl/look.h"

typedef struct {
    SpLook *look;
    SpContext *context;
    SpSource *source;
} Fixture;

static void set_up(Fixture *fixture, const void *definition)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    fixture->look = sp_look_new_builtin(definition, values, &error);
    g_assert_no_error(error);
    fixture->context = sp_context_new(SP_DEVICE_DEFAULT, 2, &error);
    g_assert_no_error(error);
    fixture->source = sp_look_source_new(fixture->look);
    g_assert_no_error(error);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    sp_source_free(fixture->source);
    sp_context_free(fixture->context);
    sp_look_free(fixture->look);
}

// The look's poster in these colours.
static SpShot shot_of(const Fixture *fixture, SpSize size, const char *colors)
{
    SpShot shot = {
        .moment = {.flow.x = 7.5 * sp_look_value(fixture->look, "speed", true),
                   .pointer = {0.5, 0.5}},
        .size_px = size,
        .dpr = 1,
        .step_px = 1,
        .rect = {0, 0, size.width, size.height},
        .is_recolored = true,
    };
    g_assert_true(sp_palette_parse(colors, &shot.colors, NULL));
    return shot;
}

static SpPlane *draw(const Fixture *fixture, const SpShot *shot)
{
    g_autoptr(GError) error = NULL;
    SpPlane *plane = fixture->source->draw(fixture->source, shot, &error);
    g_assert_no_error(error);
    return plane;
}

// In 8-bit levels.
static double channel_at(const SpPlane *plane, int x, int y, int channel)
{
    const void *row = sp_plane_row(plane, y);
    return plane->format == SP_PLANE_RGBA8 ? ((const uint8_t *)row)[4 * x + channel]
                                           : ((const uint16_t *)row)[3 * x + channel] / 257.0;
}

// The largest difference in a channel, in 8-bit levels. The ground of inks is tone 0.
static double distance_at(const SpPlane *plane, int x, int y, SpColor color)
{
    const uint16_t *row = sp_plane_row(plane, y);
    if (plane->format == SP_PLANE_TONE)
        return row[x];
    return fmax(fabs(channel_at(plane, x, y, 0) - color.r),
                fmax(fabs(channel_at(plane, x, y, 1) - color.g),
                     fabs(channel_at(plane, x, y, 2) - color.b)));
}

static double share_near(const SpPlane *plane, SpColor color, double levels)
{
    int count = 0;
    for (int y = 0; y < plane->rect.height; y++)
        for (int x = 0; x < plane->rect.width; x++)
            count += distance_at(plane, x, y, color) <= levels;
    return (double)count / (plane->rect.width * plane->rect.height);
}

static void test_every_color_shows(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    static const char *const lists[] = {
        "#101014,#ff4f00",
        "#0b1020,#5b5bd6,#00d4a0,white",
        "#4a154b,#36c5f0,#2eb67d,#ecb22e,#e01e5a",
        "#03071e,#370617,#9d0208,#dc2f02,#f48c06,#ffba08,#ffe8a0,white",
        "#10101c,#e6194b,#f58231,#ffe119,#3cb44b,#42d4f4,#4363d8,#f032e6",
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(lists); i++) {
        SpShot shot = shot_of(fixture, (SpSize){480, 270}, lists[i / 2]);
        shot.has_background = i % 2;
        shot.ground = (SpColor){240, 240, 225, 255};
        g_autoptr(SpPlane) plane = draw(fixture, &shot);
        for (int color = 0; color < shot.colors.count; color++)
            g_assert_cmpfloat(share_near(plane, shot.colors.colors[color], 10), >=, 0.002);
    }
}

static bool is_clear(SpClear clear, double x, double y)
{
    const double low = 1.0 / 3, high = 2.0 / 3;
    bool is_middle = MIN(x, y) >= low && MAX(x, y) <= high;
    return (bool[]){false, x <= low, x >= high, y <= low, y >= high, is_middle}[clear];
}

static void expect_clear(const Fixture *fixture, SpClear clear)
{
    for (int i = 0; i < 12; i++) {
        SpSize size = i % 2 ? (SpSize){54, 96} : (SpSize){96, 54};
        SpShot shot = shot_of(fixture, size, "#0b1020,#5b5bd6,#00d4a0,white");
        shot.clear = clear;
        shot.seed = g_random_int();
        shot.moment.flow = (SpPoint){g_random_double_range(0, 60), g_random_double_range(0, 9)};
        shot.moment.pointer = (SpPoint){g_random_double(), g_random_double()};
        shot.moment.has_pointer = true;
        g_autoptr(SpPlane) plane = draw(fixture, &shot);
        SpColor ground = shot.colors.colors[0];
        for (int y = 0; y < size.height; y++)
            for (int x = 0; x < size.width; x++)
                if (is_clear(clear, (x + 0.5) / size.width, (y + 0.5) / size.height))
                    g_assert_cmpfloat(distance_at(plane, x, y, ground), <, 0.5);
        g_assert_cmpfloat(share_near(plane, ground, 10), <, 0.95);
    }
}

static void test_clear_part_is_plain(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    SpClear sampled = SP_CLEAR_LEFT + g_str_hash(fixture->look->digest) % 4;
    for (SpClear clear = SP_CLEAR_LEFT; clear < SP_CLEAR_COUNT; clear++)
        if (g_test_thorough() || clear == sampled || clear == SP_CLEAR_CENTER)
            expect_clear(fixture, clear);
}

// One accent, laid over nothing, is that colour times its alpha everywhere.
static void test_alpha_matches_colors(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    SpShot shot = shot_of(fixture, (SpSize){96, 54}, "#ff8000");
    shot.has_background = true;
    g_autoptr(SpPlane) colors = draw(fixture, &shot);
    shot.draws_alpha = true;
    g_autoptr(SpPlane) alpha = draw(fixture, &shot);
    for (int y = 0; y < shot.rect.height; y++) {
        const uint16_t *rgb = sp_plane_row(colors, y), *cover = sp_plane_row(alpha, y);
        for (int x = 0; x < 3 * shot.rect.width; x += 3)
            g_assert_cmpfloat_with_epsilon(rgb[x] / 257.0, cover[x] / 257.0, 1.5);
    }
    g_assert_cmpfloat(share_near(alpha, (SpColor){0, 0, 0, 255}, 40), >, 0.02);
    g_assert_cmpfloat(share_near(alpha, (SpColor){255, 255, 255, 255}, 10), >, 0.02);
}

// A sharp look gives straight alpha itself, so one accent over nothing is that colour everywhere.
static void test_alpha_is_straight(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    SpShot shot = shot_of(fixture, (SpSize){96, 54}, "#ff8000");
    shot.has_background = true;
    g_autoptr(SpPlane) plane = draw(fixture, &shot);
    int count = 96 * 54, thin = 0, solid = 0;
    for (int i = 0; i < count; i++) {
        SpColor color = ((const SpColor *)plane->data)[i];
        if (color.a > 40)
            g_assert_cmpint(color.r, >=, 250);
        thin += color.a <= 40;
        solid += color.a >= 245;
    }
    g_assert_cmpint(MIN(thin, solid), >, count / 50);
}

// A rectangle may start within a speck, or within the 2x2 samples that one fragment paints.
static void test_parts_match_whole(Fixture *fixture, G_GNUC_UNUSED const void *definition)
{
    for (int dpr = 1; dpr <= 3; dpr++) {
        SpShot shot = shot_of(fixture, (SpSize){301, 275}, "#4a154b,#36c5f0,#ecb22e,#e01e5a");
        shot.dpr = dpr;
        g_autoptr(SpPlane) whole = draw(fixture, &shot);
        shot.rect = (SpRect){101, 143, 57, 41};
        g_autoptr(SpPlane) part = draw(fixture, &shot);
        for (int y = 143; y < 143 + 41; y++)
            g_assert_cmpmem(sp_plane_row(part, y), part->stride,
                            (const SpColor *)sp_plane_row(whole, y) + 101, part->stride);
    }
}

static void add(const char *file, const char *name, const json_t *definition,
                void (*test)(Fixture *, const void *))
{
    g_autofree char *path = g_strdup_printf("/%s/%s", file, name);
    g_test_add(path, Fixture, definition, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_random_set_seed(1);
    g_autoptr(GPtrArray) presets = g_ptr_array_new_with_free_func((GDestroyNotify)json_delete);
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++) {
        if (!g_str_has_prefix(asset->path, "presets/looks/"))
            continue;
        json_t *preset = json_loads(asset->text, 0, NULL);
        g_ptr_array_add(presets, preset);
        const json_t *look = json_object_get(preset, "look");
        if (!look)
            continue;
        add(asset->path, "clear", look, test_clear_part_is_plain);
        if (g_str_equal(json_string_value(json_object_get(look, "kind")), "ink"))
            continue;
        add(asset->path, "colors", look, test_every_color_shows);
        bool is_sharp = json_is_true(json_object_get(look, "sharp"));
        add(asset->path, "alpha", look,
            is_sharp ? test_alpha_is_straight : test_alpha_matches_colors);
        if (is_sharp)
            add(asset->path, "parts", look, test_parts_match_whole);
    }
    return g_test_run();
}
