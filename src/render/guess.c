#include "render/guess.h"

#include <stdlib.h>
#include <string.h>

// Samples this rough raise no doubt. Rounding to 8 bits alone gives an eighth of the mean square.
static const SpSpread calm = {0.4f, 2};
// No tile is predicted above this roughness, which a lone sample 21 levels off reaches.
static const float roughest_peak = 8;
// Codecs drop moving noise up to this mean square at their usual quality.
static const float most_grain = 10;

enum {
    PHASES = 4,
    VISIBLE_LEVELS = 12,
    // A dither pattern can look flat on each lattice, but then its level jumps between them.
    LARGEST_JUMP = 8,
};

void sp_guess_clear(SpGuess *guess)
{
    g_free(guess->earlier);
    g_free(guess->recent);
    *guess = (SpGuess){0};
}

static bool is_within(SpSpread spread, SpSpread limit)
{
    return spread.mean_square <= limit.mean_square && spread.peak <= limit.peak;
}

// How far a prediction may be from the truth. That is well under a codec's own error, which grows
// with the contrast in a block.
static SpSpread tolerance_of(const SpLattice *lattice)
{
    float contrast = (float)MIN(sp_lattice_contrast(lattice), 80);
    return (SpSpread){0.6f + contrast / 25, 4 + contrast / 12};
}

static SpSpread error_of(const SpLattice *lattice, bool blurs, const SpPatch *truth)
{
    SpTilePixels pixels;
    sp_lattice_predict(lattice, blurs, &pixels);
    return sp_tile_error(&pixels, truth);
}

// Grain is faint and even, has nothing in common with the next pixel, and none with the last frame.
static bool is_grain(const SpLattice *lattice, const SpPatch *truth, SpSpread smooth,
                     SpSpread steady)
{
    if (smooth.mean_square > 2 * most_grain)
        return false;
    SpSpread noise = error_of(lattice, true, truth);
    return noise.mean_square <= most_grain && noise.peak * noise.peak <= 20 * noise.mean_square &&
           smooth.mean_square >= 0.9f * noise.mean_square &&
           steady.mean_square >= 1.4f * noise.mean_square;
}

static void trust(SpGuess *guess, SpGuessKind kind, const SpLattice *lattice)
{
    // The roughness of noise varies by chance.
    float room = kind == SP_GUESS_GRAINY ? 1.6f : 1.2f;
    SpSpread rough = sp_lattice_roughness(lattice);
    guess->kind = kind;
    guess->wary_frames = 0;
    guess->most_roughness = (SpSpread){MAX(calm.mean_square, room * room * rough.mean_square),
                                       CLAMP(room * rough.peak, calm.peak, roughest_peak)};
    sp_lattice_mean(lattice, guess->mean);
}

// Whether an error comes from something that left no trace in the samples.
static bool is_hidden(SpSpread error, const SpLattice *lattice)
{
    return error.peak > VISIBLE_LEVELS &&
           sp_lattice_roughness(lattice).peak <= MAX(calm.peak, error.peak / 16);
}

// For a tile that is not smooth, by the error `smooth`, and has been seen before.
static void compare_with_earlier(SpGuess *guess, const SpPatch *truth, const SpLattice *plain,
                                 SpSpread smooth, SpSpread tolerance)
{
    SpLattice change;
    change.phase = plain->phase;
    change.base = guess->earlier;
    sp_lattice_pick(&change, truth);
    SpSpread steady = error_of(&change, false, truth);
    if (is_within(steady, tolerance)) {
        // The next change is counted from this frame.
        guess->kind = SP_GUESS_STEADY;
        guess->wary_frames = 0;
        guess->most_roughness = calm;
        memset(guess->mean, 0, sizeof guess->mean);
    } else if (is_grain(plain, truth, smooth, steady)) {
        trust(guess, SP_GUESS_GRAINY, plain);
    } else if (is_hidden(smooth, plain) || is_hidden(steady, &change)) {
        guess->wary_frames = PHASES;
    }
}

void sp_guess_learn(SpGuess *guess, const SpPatch *truth, SpPhase phase, const SpLattice *drawn)
{
    SpLattice plain;
    plain.phase = phase;
    plain.base = NULL;
    sp_lattice_pick(&plain, truth);
    SpSpread smooth = error_of(&plain, false, truth), tolerance = tolerance_of(&plain);
    guess->kind = SP_GUESS_NONE;
    guess->wary_frames = MAX(guess->wary_frames - 1, 0);
    g_clear_pointer(&guess->recent, g_free);
    if (is_within(smooth, tolerance)) {
        g_clear_pointer(&guess->earlier, g_free);
        trust(guess, SP_GUESS_SMOOTH, &plain);
    } else if (guess->earlier) {
        compare_with_earlier(guess, truth, &plain, smooth, tolerance);
        *guess->earlier = *truth;
    } else {
        guess->wary_frames = is_hidden(smooth, &plain) ? PHASES : guess->wary_frames;
        guess->earlier = g_memdup2(truth, sizeof *truth);
    }
    guess->is_confirmed = drawn && is_within(sp_lattice_distance(drawn, &plain), tolerance);
    if (drawn && !guess->is_confirmed)
        guess->kind = SP_GUESS_NONE;
}

const SpPatch *sp_guess_base(const SpGuess *guess)
{
    return guess->kind == SP_GUESS_STEADY ? guess->earlier : NULL;
}

bool sp_guess_holds(SpGuess *guess, const SpLattice *lattice)
{
    int16_t mean[4];
    sp_lattice_mean(lattice, mean);
    int jump = 0;
    for (int c = 0; c < 4; c++) {
        jump = MAX(jump, abs(mean[c] - guess->mean[c]));
        guess->mean[c] = mean[c];
    }
    if (jump > 1) // a running mean would lag visibly
        g_clear_pointer(&guess->recent, g_free);
    return jump <= LARGEST_JUMP && is_within(sp_lattice_roughness(lattice), guess->most_roughness);
}

void sp_guess_predict(SpGuess *guess, SpLattice *lattice, SpTilePixels *pixels)
{
    // A quarter of the pixels leaves twice the noise in a block's mean, which a codec would pay
    // for. Averaging over frames brings it back down.
    bool is_grainy = guess->kind == SP_GUESS_GRAINY;
    if (is_grainy && guess->recent)
        sp_lattice_average(lattice, guess->recent);
    else if (is_grainy)
        guess->recent = g_memdup2(lattice, sizeof *lattice);
    sp_lattice_predict(lattice, is_grainy, pixels);
}
