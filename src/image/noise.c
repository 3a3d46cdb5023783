// Stand-ins for Shadertoy's textures, with the sizes and channels that its shaders count on.
#include <math.h>

#include "base/hash.h"
#include "finish/screen.h"
#include "image/image.h"

// `side` is a power of two.
typedef void Painter(SpPlane *image, int side);

static uint8_t random_byte(int x, int y, int side, int stream)
{
    uint32_t place = (uint32_t)((y & (side - 1)) * side + (x & (side - 1)));
    return (uint8_t)(sp_hash(sp_hash(place + 1) + (uint32_t)stream) >> 24);
}

static void set_pixel(SpPlane *image, int x, int y, int red, int green, int blue, int alpha)
{
    uint8_t *pixel = (uint8_t *)sp_plane_row(image, y) + 4 * x;
    pixel[0] = (uint8_t)red;
    pixel[1] = (uint8_t)green;
    pixel[2] = (uint8_t)blue;
    pixel[3] = (uint8_t)alpha;
}

// Green and alpha are red and blue moved by (37, 17): 3D noise reads two layers in one look-up.
static void paint_colored(SpPlane *image, int side)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            set_pixel(image, x, y, random_byte(x, y, side, 0), random_byte(x - 37, y - 17, side, 0),
                      random_byte(x, y, side, 1), random_byte(x - 37, y - 17, side, 1));
}

static void paint_gray(SpPlane *image, int side)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int gray = random_byte(x, y, side, 2);
            set_pixel(image, x, y, gray, gray, gray, UINT8_MAX);
        }
}

static int threshold(const SpPlane *tile, int x, int y)
{
    const uint16_t *row = sp_plane_row(tile, y % tile->rect.height);
    return row[x % tile->rect.width] >> 8;
}

static void paint_blue(SpPlane *image, int side)
{
    const SpPlane *tile = sp_screen_tile(&sp_blue_noise_finish, 1);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            set_pixel(image, x, y, threshold(tile, x, y), threshold(tile, x + 19, y + 37),
                      threshold(tile, x + 43, y + 11), threshold(tile, x + 29, y + 53));
}

static void paint_bayer(SpPlane *image, int side)
{
    const SpPlane *tile = sp_screen_tile(&sp_bayer8_finish, 1);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int gray = threshold(tile, x, y);
            set_pixel(image, x, y, gray, gray, gray, UINT8_MAX);
        }
}

// Value noise on -0.5..0.5, with `cells` squares across a picture of `side` pixels.
static float smooth_noise(int x, int y, int side, int cells)
{
    int pitch = side / cells;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = x / pitch + corner % 2, row = y / pitch + corner / 2;
        float u = 1 - fabsf((float)x / pitch - column), v = 1 - fabsf((float)y / pitch - row);
        sum += u * u * (3 - 2 * u) * v * v * (3 - 2 * v) * random_byte(column, row, cells, cells);
    }
    return sum / UINT8_MAX - 0.5f;
}

// Mottled and earthy, like the rock, wood and rust that it mostly stands in for.
static void paint_clouds(SpPlane *image, int side)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            float tone = 0.5f, weight = 0.45f;
            for (int cells = 4; cells < side; cells *= 2) {
                tone += weight * smooth_noise(x, y, side, cells);
                weight *= 0.7f;
            }
            tone = CLAMP(tone, 0, 1) * UINT8_MAX;
            set_pixel(image, x, y, (int)tone, (int)(tone * 0.88f), (int)(tone * 0.75f), UINT8_MAX);
        }
}

static const struct {
    const char *name;
    int side;
    Painter *paint;
} builtins[] = {
    {"noise", 256, paint_colored},    {"noise-small", 64, paint_colored},
    {"gray-noise", 256, paint_gray},  {"gray-noise-small", 64, paint_gray},
    {"blue-noise", 1024, paint_blue}, {"bayer", 8, paint_bayer},
    {"clouds", 512, paint_clouds},
};

SpPlane *sp_image_builtin(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        if (!g_str_equal(builtins[i].name, name))
            continue;
        int side = builtins[i].side;
        SpPlane *image = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, side, side});
        builtins[i].paint(image, side);
        return image;
    }
    return NULL;
}

char *sp_image_builtin_names(void)
{
    GString *names = g_string_new(builtins[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(builtins); i++)
        g_string_append_printf(names, ", %s", builtins[i].name);
    return g_string_free(names, false);
}
