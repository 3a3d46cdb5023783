#include "web/gradient.h"

#include <math.h>

enum { MAX_SIDE = 24, SPOTS = 10, PLACE_STEP_PERCENT = 5 };
static const int RADII_PERCENT[] = {15, 25, 40, 70};

// The picture at a few points, and what the gradient so far paints there, as sRGB levels.
typedef struct {
    SpPoint place; // in percent
    double wanted[3], painted[3];
} Point;

typedef struct {
    Point points[MAX_SIDE * MAX_SIDE];
    int count;
} Canvas;

// A colour that fades from opaque at its centre to nothing at its rim.
typedef struct {
    int x, y, radius; // in percent
    uint8_t color[3];
    double gain; // the squared error that it removes
} Spot;

static double opacity(const Spot *spot, SpPoint place)
{
    double x = place.x - spot->x;
    double y = place.y - spot->y;
    double squared = x * x + y * y;
    return squared < spot->radius * spot->radius ? 1 - sqrt(squared) / spot->radius : 0;
}

// Gives a spot its best colour, by least squares.
static void choose_color(Spot *spot, const Canvas *canvas)
{
    double weight = 1e-9;
    double pull[3] = {0};
    for (const Point *point = canvas->points; point < canvas->points + canvas->count; point++) {
        double alpha = opacity(spot, point->place);
        weight += alpha * alpha;
        for (int c = 0; c < 3 && alpha > 0; c++) {
            double before = point->wanted[c] - point->painted[c];
            double under_black = before + alpha * point->painted[c];
            pull[c] += alpha * under_black;
            spot->gain += before * before - under_black * under_black;
        }
    }
    for (int c = 0; c < 3; c++) {
        double level = spot->color[c] = (uint8_t)CLAMP(lround(pull[c] / weight), 0, 255);
        spot->gain += level * (2 * pull[c] - level * weight);
    }
}

static Spot best_spot(const Canvas *canvas)
{
    Spot best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(RADII_PERCENT); i++) {
        for (int y = 0; y <= 100; y += PLACE_STEP_PERCENT) {
            for (int x = 0; x <= 100; x += PLACE_STEP_PERCENT) {
                Spot spot = {.x = x, .y = y, .radius = RADII_PERCENT[i]};
                choose_color(&spot, canvas);
                if (spot.gain > best.gain)
                    best = spot;
            }
        }
    }
    return best;
}

static void paint(Canvas *canvas, const Spot *spot)
{
    for (Point *point = canvas->points; point < canvas->points + canvas->count; point++) {
        for (int c = 0; c < 3; c++)
            point->painted[c] += opacity(spot, point->place) * (spot->color[c] - point->painted[c]);
    }
}

// Fills the canvas with the picture's mean colour, and returns that.
static SpColor prime(Canvas *canvas, const SpSamples *picture)
{
    SpRect whole = {0, 0, picture->size.width, picture->size.height};
    SpSize grid = {MIN(MAX_SIDE, whole.width), MIN(MAX_SIDE, whole.height)};
    SpCurve levels;
    for (int level = 0; level < 256; level++)
        levels.of[level] = (float)level;

    double base[3] = {0};
    canvas->count = grid.width * grid.height;
    for (int i = 0; i < canvas->count; i++) {
        int column = i % grid.width;
        int row = i / grid.width;
        SpMean mean = sp_samples_mean(picture, sp_areas_find(whole, grid, column, row), &levels);
        canvas->points[i] = (Point){
            .place = {100 * (column + 0.5) / grid.width, 100 * (row + 0.5) / grid.height},
            .wanted = {mean.r, mean.g, mean.b},
        };
        for (int c = 0; c < 3; c++)
            base[c] += canvas->points[i].wanted[c] / canvas->count;
    }
    for (int i = 0; i < canvas->count; i++) {
        for (int c = 0; c < 3; c++)
            canvas->points[i].painted[c] = round(base[c]);
    }
    return (SpColor){lround(base[0]), lround(base[1]), lround(base[2]), 255};
}

char *sp_gradient_fit(const SpSamples *picture)
{
    g_autofree Canvas *canvas = g_new0(Canvas, 1);
    GString *css = g_string_new(sp_color_hex(prime(canvas, picture)).text);
    for (int i = 0; i < SPOTS; i++) {
        Spot spot = best_spot(canvas);
        if (spot.gain < canvas->count)
            break;
        paint(canvas, &spot);
        SpHex hex = sp_color_hex((SpColor){spot.color[0], spot.color[1], spot.color[2], 255});
        g_autofree char *layer =
            g_strdup_printf("radial-gradient(%d%% %d%% at %d%% %d%%, %s, %s00), ", spot.radius,
                            spot.radius, spot.x, spot.y, hex.text, hex.text);
        g_string_prepend(css, layer);
    }
    return g_string_free(css, false);
}
