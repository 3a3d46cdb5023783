#include <math.h>

#include "finish/screen.h"
#include "frame/enlarge.h"
#include "frame/measure.h"

static SpPlane *flat_tone(SpRect rect, uint16_t tone)
{
    SpPlane *plane = sp_plane_new(SP_PLANE_TONE, rect);
    for (int i = 0; i < rect.width * rect.height; i++)
        ((uint16_t *)plane->data)[i] = tone;
    return plane;
}

static void test_screens_keep_the_mean_tone(void)
{
    const SpRect rect = {0, 0, 192, 192};
    for (int place = 1; sp_finish_names[place]; place++) {
        SpFinishParams params = {
            .size_px = {192, 192}, .dpr = 1, .grid_step_px = 1, .tone_gain = 1};
        SpFinish finish = sp_finish_resolve(sp_finish_types[place], params);
        params.cell_css = finish.has_square_cells ? 1 : 6;
        finish = sp_finish_resolve(finish.type, params);
        for (int inks = 2; inks <= SP_PALETTE_MAX; inks += 7) {
            for (int quarter = 0; quarter <= 4; quarter++) {
                g_autoptr(SpPlane) tone = flat_tone(rect, UINT16_MAX * quarter / 4);
                g_auto(SpPicture) picture = finish.blank;
                picture.bottom_px = rect.height;
                picture.inks.count = inks;
                sp_finish_apply(&finish, tone, &picture);
                double sum = 0;
                for (int i = 0; i < rect.width * rect.height; i++)
                    sum += picture.plane->data[i];
                g_assert_cmpfloat_with_epsilon(sum / (rect.width * rect.height),
                                               (inks - 1) * quarter / 4.0,
                                               quarter % 4 ? 0.01 : 1e-9);
            }
        }
    }
}

static SpPicture random_picture(GRand *dice, SpPictureKind kind)
{
    SpSize size = {g_rand_int_range(dice, 1, 70), g_rand_int_range(dice, 1, 40)};
    int step = g_rand_int_range(dice, 1, 8),
        margin = kind == SP_PICTURE_SMOOTH ? SP_ENLARGE_MARGIN : 0;
    SpRect rect = {-margin, -margin, sp_divide_up(size.width, step) + 2 * margin,
                   sp_divide_up(size.height, step) + 2 * margin};
    SpPicture picture = {kind,
                         size,
                         0,
                         size.height,
                         sp_plane_new(margin ? SP_PLANE_RGB16 : SP_PLANE_INDEX, rect),
                         step,
                         {3, {{0, 0, 0, 255}, {255, 72, 176, 255}, {10, 255, 90, 255}}},
                         {.strength = 0}};
    for (int i = 0; i < rect.width * rect.height; i++) {
        int x = i % rect.width, y = i / rect.width;
        if (!margin)
            picture.plane->data[i] = g_rand_int_range(dice, 0, 3);
        for (int c = 0; margin && c < 3; c++)
            ((uint16_t *)picture.plane->data)[3 * i + c] = 20000 + (c - 1) * 200 * x + c * 150 * y;
    }
    return picture;
}

// Each fast path against the textbook formula on the picture's own pixels.
static void test_yuv_follows_its_standard(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(6);
    for (int round = 0; round < 300; round++) {
        g_auto(SpPicture) picture =
            random_picture(dice, round % 2 ? SP_PICTURE_INKS : SP_PICTURE_SMOOTH);
        int width = picture.size_px.width, height = picture.size_px.height;
        bool is_bt601 = round % 4 < 2;
        double kr = is_bt601 ? 0.299 : 0.2126, kb = is_bt601 ? 0.114 : 0.0722, slack = 1.5;
        double black = is_bt601 ? 16 : 0, white = is_bt601 ? 235 : 255;
        double chroma_gain = is_bt601 ? 224.0 / 255 : 1;
        uint8_t rgb[70 * 40][3], planes[3][40][70];
        sp_picture_read(&picture, 0, height, 3, rgb[0]);
        sp_picture_to_yuv(&picture, &(SpYuv){.size_px = picture.size_px,
                                             .depth = 8,
                                             .is_bt601 = is_bt601,
                                             .planes = {planes[0][0], planes[1][0], planes[2][0]},
                                             .strides = {70, 70, 70}});
        for (int block = 0; block < (width / 2) * (height / 2); block++) {
            int left = block % (width / 2), top = block / (width / 2);
            double blue = 0, red = 0;
            for (int i = 0; i < 4; i++) {
                int x = 2 * left + i % 2, y = 2 * top + i / 2;
                const uint8_t *pixel = rgb[y * width + x];
                double luma = kr * pixel[0] + (1 - kr - kb) * pixel[1] + kb * pixel[2];
                g_assert_cmpfloat_with_epsilon(planes[0][y][x],
                                               black + luma * (white - black) / 255, slack);
                blue += (pixel[2] - luma) / (2 - 2 * kb) / 4;
                red += (pixel[0] - luma) / (2 - 2 * kr) / 4;
            }
            g_assert_cmpfloat_with_epsilon(planes[1][top][left], 128 + blue * chroma_gain, slack);
            g_assert_cmpfloat_with_epsilon(planes[2][top][left], 128 + red * chroma_gain, slack);
        }
    }
}

static void test_fades_are_in_linear_light_and_weighted_by_alpha(void)
{
    g_autoptr(SpPlane) from = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, 2, 1});
    g_autoptr(SpPlane) to = sp_plane_new(SP_PLANE_RGBA8, from->rect);
    memcpy(from->data, (uint8_t[]){0, 0, 7, 255, 255, 0, 0, 0}, 8);
    memcpy(to->data, (uint8_t[]){255, 0, 7, 255, 0, 0, 200, 255}, 8);
    g_autoptr(SpPlane) half =
        sp_plane_fade(from, to, (SpFade){.progress = 0.5, .wipe = &(SpWipe){0}});
    const uint8_t expected[] = {half->data[0], 0, 7, 255, 0, 0, 200, 128};
    g_assert_cmpfloat_with_epsilon(half->data[0], 187.5, 0.6);
    g_assert_cmpmem(half->data, 8, expected, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frame/screens", test_screens_keep_the_mean_tone);
    g_test_add_func("/frame/yuv", test_yuv_follows_its_standard);
    g_test_add_func("/frame/fades", test_fades_are_in_linear_light_and_weighted_by_alpha);
    return g_test_run();
}
