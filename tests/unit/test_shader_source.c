// Any part of any moment is the same, in whatever order and pieces it is asked for.
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "gl/shader/source.h"

typedef struct {
    SpShader *shader;
    SpContext *context;
    SpSource *source;
} Fixture;

static void set_up(Fixture *fixture, const void *code)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("shader-XXXXXX.frag", &path, NULL));
    g_assert_true(g_file_set_contents(path, code, -1, NULL));
    g_autoptr(GError) error = NULL;
    fixture->shader = sp_shader_load(&(SpShaderRequest){.path = path}, &error);
    g_unlink(path);
    g_assert_no_error(error);
    int device = g_getenv("SHADERPRESS_TEST_GPU") ? SP_DEVICE_GPU : SP_DEVICE_DEFAULT;
    fixture->context = sp_context_new(device, sp_shader_es_version(fixture->shader), &error);
    g_assert_no_error(error);
    fixture->source = sp_shader_source_new(fixture->context, fixture->shader, NULL,
                                           (SpCompositing){SP_ALPHA_STRAIGHT, true}, &error);
    g_assert_no_error(error);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    sp_source_free(fixture->source);
    sp_context_free(fixture->context);
    sp_shader_free(fixture->shader);
}

static SpShot whole_shot(void)
{
    return (SpShot){.size_px = {40, 25}, .fps = {10, 1}, .step_px = 1, .rect = {0, 0, 40, 25}};
}

static SpRect random_rect(SpSize within)
{
    int x = g_random_int_range(0, within.width), y = g_random_int_range(0, within.height);
    return (SpRect){x, y, g_random_int_range(1, within.width - x + 1),
                    g_random_int_range(1, within.height - y + 1)};
}

static SpPlane *draw(const Fixture *fixture, const SpShot *shot)
{
    g_autoptr(GError) error = NULL;
    SpShot other = *shot;
    other.jitter_px.x += 1;
    if (g_random_boolean())
        fixture->source->prepare(fixture->source, g_random_boolean() ? shot : &other);
    SpPlane *plane = fixture->source->draw(fixture->source, shot, &error);
    g_assert_no_error(error);
    return plane;
}

static const uint8_t *pixel(const SpPlane *plane, int x, int y)
{
    return (uint8_t *)sp_plane_row(plane, y) + 4 * (x - plane->rect.x);
}

static const char places[] =
    "varying vec2 vUv;"
    "void main() { gl_FragColor = vec4(gl_FragCoord.xy, vUv * vec2(40, 25)) * 4. / 255.; }";

static void test_places(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    for (int round = 0; round < 100; round++) {
        SpShot shot = whole_shot();
        shot.step_px = g_random_int_range(1, 5);
        shot.jitter_px =
            (SpPoint){g_random_int_range(-2, 3) / 4.0, g_random_int_range(-2, 3) / 4.0};
        shot.rect = random_rect((SpSize){40 / shot.step_px, 25 / shot.step_px});
        g_autoptr(SpPlane) plane = draw(fixture, &shot);
        int i = shot.rect.x + shot.rect.width - 1, j = shot.rect.y;
        uint8_t x = (uint8_t)(4 * ((i + 0.5) * shot.step_px + shot.jitter_px.x));
        uint8_t y = (uint8_t)(4 * (25 - (j + 0.5) * shot.step_px - shot.jitter_px.y));
        g_assert_cmpmem(pixel(plane, i, j), 4, ((uint8_t[]){x, y, x, y}), 4);
    }
}

static const char slopes[] = "void mainImage(out vec4 color, vec2 p) {"
                             "  color = vec4(dFdx(p.x * p.x), dFdy(p.y * p.y), 0, 255) / 255.; }";

static void test_marked_tiles_match_the_whole(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    SpShot shot = whole_shot();
    g_autoptr(SpPlane) whole = draw(fixture, &shot);
    g_autoptr(SpPlane) marks = sp_plane_new(SP_PLANE_INDEX, (SpRect){0, 0, 8, 5});
    for (int round = 0; round < 50; round++) {
        for (int i = 0; i < 8 * 5; i++)
            marks->data[i] = g_random_boolean();
        shot.tiles = (SpTiles){marks, 5};
        SpRect rect = shot.rect = random_rect(shot.size_px);
        g_autoptr(SpPlane) some = draw(fixture, &shot);
        for (int y = rect.y; y < rect.y + rect.height; y++)
            for (int x = rect.x; x < rect.x + rect.width; x++)
                if (*sp_tiles_at(marks, x / 5, y / 5))
                    g_assert_cmpmem(pixel(some, x, y), 4, pixel(whole, x, y), 4);
    }
}

static void test_tiles_have_no_joins(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    SpShot shot = whole_shot();
    g_autoptr(SpPlane) whole = draw(fixture, &shot);
    for (int round = 0; round < 100; round++) {
        shot.rect = random_rect(shot.size_px);
        g_autoptr(SpPlane) tile = draw(fixture, &shot);
        for (int y = shot.rect.y; y < shot.rect.y + shot.rect.height; y++)
            g_assert_cmpmem(sp_plane_row(tile, y), tile->stride, pixel(whole, shot.rect.x, y),
                            tile->stride);
    }
}

static const char veil[] = "void main() { if (gl_FragCoord.x < 1.) discard;"
                           "              gl_FragColor = vec4(.2, 0, 0, .4); }";

static void test_ground(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    static const uint8_t expected[][4] = {
        [SP_ALPHA_IGNORED] = {51, 0, 0, 255},
        [SP_ALPHA_STRAIGHT] = {80, 120, 0, 255},
        [SP_ALPHA_PREMULTIPLIED] = {111, 120, 0, 255},
    };
    SpShot shot = whole_shot();
    shot.ground = (SpColor){100, 200, 0, 255};
    for (SpAlphaMode mode = 0; mode < G_N_ELEMENTS(expected); mode++) {
        sp_source_free(fixture->source);
        fixture->source = sp_shader_source_new(fixture->context, fixture->shader, NULL,
                                               (SpCompositing){.mode = mode}, NULL);
        g_autoptr(SpPlane) plane = draw(fixture, &shot);
        g_assert_cmpmem(pixel(plane, 0, 0), 4, &shot.ground, 4);
        g_assert_cmpmem(pixel(plane, 1, 0), 4, expected[mode], 4);
    }
}

static const char counter[] =
    "uniform sampler2D backbuffer;"
    "void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + 1. / 255.; }";

static int frames_replayed;

static SpMoment count_moment(G_GNUC_UNUSED const void *timeline, double time_s)
{
    frames_replayed++;
    return (SpMoment){.time_s = time_s};
}

static void expect_frame(const Fixture *fixture, int frame)
{
    SpShot shot = whole_shot();
    shot.moment.time_s = frame / 10.0;
    shot.moment_at = count_moment;
    g_autoptr(SpPlane) plane = draw(fixture, &shot);
    g_assert_cmpint(*plane->data, ==, frame + 1);
}

static void test_feedback_in_any_order(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    for (int round = 0, frame = 0; round < 200; round++) {
        frame += g_random_boolean() ? g_random_int_range(-6, 4) : g_random_int_range(0, 60);
        frame = (frame + 60) % 60;
        expect_frame(fixture, frame);
    }
}

// Starting again for each frame would replay more than 12,000 in either run.
static void test_feedback_costs_little(Fixture *fixture, G_GNUC_UNUSED const void *code)
{
    frames_replayed = 0;
    for (int frame = 0; frame < 80; frame++) {
        expect_frame(fixture, frame + 150);
        expect_frame(fixture, frame);
    }
    g_assert_cmpint(frames_replayed, <, 1200);
    frames_replayed = 0;
    for (int frame = 229; frame >= 0; frame--)
        expect_frame(fixture, frame);
    g_assert_cmpint(frames_replayed, <, 6000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_random_set_seed(1);
    g_test_add("/shader/places", Fixture, places, set_up, test_places, tear_down);
    g_test_add("/shader/tiles", Fixture, slopes, set_up, test_tiles_have_no_joins, tear_down);
    g_test_add("/shader/marked-tiles", Fixture, slopes, set_up, test_marked_tiles_match_the_whole,
               tear_down);
    g_test_add("/shader/any-order", Fixture, counter, set_up, test_feedback_in_any_order,
               tear_down);
    g_test_add("/shader/cost", Fixture, counter, set_up, test_feedback_costs_little, tear_down);
    g_test_add("/shader/ground", Fixture, veil, set_up, test_ground, tear_down);
    return g_test_run();
}
