// What is known about one tile of a moving picture, and whether a lattice is enough to draw it.
//
// A way of predicting a tile is trusted only after it was seen to match that tile shaded in full,
// and only until the lattice's samples show something new.
#pragma once

#include "frame/lattice.h"

typedef enum {
    SP_GUESS_NONE,   // it has to be shaded
    SP_GUESS_SMOOTH, // a cubic curve through the samples
    SP_GUESS_STEADY, // the tile as it was last shaded, plus a smooth change: text, stars, dither
    SP_GUESS_GRAINY, // the samples blurred, under faint noise that differs in every frame
} SpGuessKind;

// Zero-initialise it.
typedef struct {
    SpGuessKind kind;
    // Its samples were seen to be its pixels. Derivatives and mipmaps can make the two differ.
    bool is_confirmed;
    SpSpread most_roughness;
    int16_t mean[4];   // of the latest samples
    int wary_frames;   // for how much longer something that a lattice can miss may leave the tile
    SpPatch *earlier;  // as last shaded, unless it was smooth
    SpLattice *recent; // GRAINY: the running mean of its samples, or NULL
} SpGuess;

// Forgets all.
void sp_guess_clear(SpGuess *guess);

// Learns from the tile shaded in full. `drawn` is NULL, or its lattice in the same frame, on no
// base.
void sp_guess_learn(SpGuess *guess, const SpPatch *truth, SpPhase phase, const SpLattice *drawn);

// What the samples are to be taken relative to, or NULL.
const SpPatch *sp_guess_base(const SpGuess *guess);

// Whether the next frame's samples agree with the guess.
bool sp_guess_holds(SpGuess *guess, const SpLattice *lattice);

// Predicts the tile from those samples, which it may change.
void sp_guess_predict(SpGuess *guess, SpLattice *lattice, SpTilePixels *pixels);
