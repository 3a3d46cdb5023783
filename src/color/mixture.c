// Near any one mix, OKLab is close to linear in light. There, each ink is a point, and the best mix
// is the point of their convex hull that is nearest to the colour. So this finds that point, moves
// towards it, and looks again until it stays put.
#include "color/mixture.h"

#include <math.h>

enum { MOST_ROUNDS = 12, MOST_STEPS = 24 };

// What an ink costs for its squared distance from the colour, beside the mix's own squared error.
static const double grain_cost = 0.004;
// A cube root has no slope at black.
static const double least_light = 1e-4;

// Three coordinates are the ink's error in OKLab. The fourth, 1 plus half its cost, squares to 1
// plus the cost, which lets one distance weigh both.
typedef struct {
    double of[4];
} Point;

static double dot(const Point *a, const Point *b)
{
    return a->of[0] * b->of[0] + a->of[1] * b->of[1] + a->of[2] * b->of[2] + a->of[3] * b->of[3];
}

static Point add_times(Point sum, double factor, const Point *point)
{
    for (int c = 0; c < 4; c++)
        sum.of[c] += factor * point->of[c];
    return sum;
}

static Point point_of(const SpMixture *mixture, const Point *points)
{
    Point sum = {0};
    for (int i = 0; i < mixture->count; i++)
        sum = add_times(sum, mixture->shares[i], &points[mixture->inks[i]]);
    return sum;
}

// The shares, of either sign, that come nearest to the origin: least squares by Gram-Schmidt.
static void solve_shares(const int *inks, int count, const Point *points, double *shares)
{
    Point axes[SP_MIXTURE_MAX + 1];
    double lengths[SP_MIXTURE_MAX + 1], along[SP_MIXTURE_MAX + 1][SP_MIXTURE_MAX + 1];
    const Point *first = &points[inks[0]];
    for (int i = 1; i < count; i++) {
        axes[i] = add_times(points[inks[i]], -1, first);
        for (int j = 1; j < i; j++) {
            along[i][j] = dot(&axes[i], &axes[j]) / lengths[j];
            axes[i] = add_times(axes[i], -along[i][j], &axes[j]);
        }
        lengths[i] = dot(&axes[i], &axes[i]) + 1e-30;
    }
    shares[0] = 1;
    for (int i = count - 1; i > 0; i--) {
        shares[i] = -dot(first, &axes[i]) / lengths[i];
        for (int j = i + 1; j < count; j++)
            shares[i] -= along[j][i] * shares[j];
        shares[0] -= shares[i];
    }
}

// Moves to the best shares of the mixture's inks and a `new_ink`, which may be -1. An ink whose
// share runs out on the way is dropped.
static void settle(SpMixture *mixture, int new_ink, const Point *points)
{
    int inks[SP_MIXTURE_MAX + 1], count = mixture->count;
    double shares[SP_MIXTURE_MAX + 1] = {0}, best[SP_MIXTURE_MAX + 1];
    for (int i = 0; i < count; i++) {
        inks[i] = mixture->inks[i];
        shares[i] = mixture->shares[i];
    }
    if (new_ink >= 0)
        inks[count++] = new_ink;
    for (int spent = 0; spent >= 0;) {
        solve_shares(inks, count, points, best);
        double way = 1;
        spent = count > SP_MIXTURE_MAX ? count - 1 : -1;
        for (int i = 0; i < count; i++) {
            if (best[i] < 0 && shares[i] / (shares[i] - best[i]) <= way) {
                way = shares[i] / (shares[i] - best[i]);
                spent = i;
            }
        }
        for (int i = 0; i < count; i++)
            shares[i] += way * (best[i] - shares[i]);
        if (spent >= 0) {
            inks[spent] = inks[--count];
            shares[spent] = shares[count];
        }
    }
    mixture->count = count;
    for (int i = 0; i < count; i++) {
        mixture->inks[i] = inks[i];
        mixture->shares[i] = shares[i];
    }
}

// Wolfe's search for the point of a convex hull that is nearest to the origin.
static void find_nearest(SpMixture *mixture, const Point *points, int count)
{
    for (int step = 0, new_ink = -1; step < MOST_STEPS; step++) {
        settle(mixture, new_ink, points);
        Point here = point_of(mixture, points);
        double least = dot(&here, &here) - 1e-9;
        new_ink = -1;
        for (int i = 0; i < count; i++) {
            if (dot(&here, &points[i]) < least) {
                least = dot(&here, &points[i]);
                new_ink = i;
            }
        }
        if (new_ink < 0)
            return;
    }
}

static Point error_of(SpOklab lab, SpOklab target)
{
    return (Point){{lab.lightness - target.lightness, lab.a - target.a, lab.b - target.b}};
}

// Places each ink as OKLab would if it kept the slope that it has at `roots`.
static void place_inks(const SpMixer *mixer, const double roots[3], SpOklab target, Point *points)
{
    double slopes[3], guess[3];
    for (int c = 0; c < 3; c++)
        slopes[c] = 1 / (3 * roots[c] * roots[c]);
    for (int i = 0; i < mixer->count; i++) {
        for (int c = 0; c < 3; c++)
            guess[c] = roots[c] * (2.0 / 3) + slopes[c] * mixer->cones[i].of[c];
        Point far = error_of(mixer->labs[i], target);
        points[i] = error_of(sp_oklab_from_roots(guess), target);
        points[i].of[3] = 1 + grain_cost / 2 * dot(&far, &far);
    }
}

static void roots_of(const SpMixer *mixer, const SpMixture *mixture, double roots[3])
{
    for (int c = 0; c < 3; c++) {
        double light = 0;
        for (int i = 0; i < mixture->count; i++)
            light += mixture->shares[i] * mixer->cones[mixture->inks[i]].of[c];
        roots[c] = cbrt(MAX(light, least_light));
    }
}

SpMixer sp_mixer_for(const SpPalette *inks)
{
    SpMixer mixer = {.count = inks->count};
    for (int i = 0; i < inks->count; i++) {
        mixer.cones[i] = sp_color_to_cones(inks->colors[i]);
        mixer.labs[i] = sp_color_to_oklab(inks->colors[i]);
    }
    return mixer;
}

SpMixture sp_mixer_match(const SpMixer *mixer, SpColor color)
{
    SpCones cones = sp_color_to_cones(color);
    double roots[3], reached[3];
    for (int c = 0; c < 3; c++)
        roots[c] = cbrt(MAX(cones.of[c], least_light));
    SpOklab target = sp_oklab_from_roots(roots);
    SpMixture mixture = {.count = 1, .shares = {1}};
    Point points[SP_PALETTE_MAX] = {0};
    double moved = 1;
    for (int round = 0; round < MOST_ROUNDS && moved > 1e-3; round++) {
        place_inks(mixer, roots, target, points);
        find_nearest(&mixture, points, mixer->count);
        roots_of(mixer, &mixture, reached);
        // Far from every ink, whole steps can swing to and fro.
        double pace = round < 3 ? 1 : 0.5;
        moved = 0;
        for (int c = 0; c < 3; c++) {
            moved = MAX(moved, fabs(reached[c] - roots[c]));
            roots[c] += pace * (reached[c] - roots[c]);
        }
    }
    return mixture;
}
