// The arithmetic of predicting one tile of RGBA8 pixels from a lattice: every second pixel each
// way. It is all in integers, so every processor gives the same pixels.
#pragma once

#include "frame/tiles.h"

enum {
    SP_LATTICE_MARGIN = 2, // samples beyond each edge of a tile
    SP_LATTICE_SIDE = SP_TILE_SIDE / 2 + 2 * SP_LATTICE_MARGIN,
};

// Which pixel of each 2x2 a lattice takes: 0 or 1 each way.
typedef struct {
    int x, y;
} SpPhase;

// A tile's pixels with their margin.
typedef struct {
    uint32_t rows[2 * SP_LATTICE_SIDE][2 * SP_LATTICE_SIDE];
} SpPatch;

// A tile's samples with their margin, each less the same pixel of `base` if there is one.
typedef struct {
    int16_t rows[SP_LATTICE_SIDE][4 * SP_LATTICE_SIDE];
    SpPhase phase;
    const SpPatch *base;
} SpLattice;

typedef struct {
    uint32_t rows[SP_TILE_SIDE][SP_TILE_SIDE];
} SpTilePixels;

// The size of some differences, in levels of 255.
typedef struct {
    float mean_square, peak;
} SpSpread;

// Beyond the frame's edges, both of these repeat the last pixel of each phase. `samples` holds a
// whole frame's lattice.
void sp_patch_read(SpPatch *patch, const SpPlane *frame, int column, int row);
void sp_lattice_read(SpLattice *lattice, const SpPlane *samples, SpSize frame_px, int column,
                     int row);

// The same from a tile that was shaded in full. Set the lattice's phase and base before either.
void sp_lattice_pick(SpLattice *lattice, const SpPatch *patch);

// How far the samples stray from a cubic curve through their neighbours.
SpSpread sp_lattice_roughness(const SpLattice *lattice);

// Between the samples within the tile.
SpSpread sp_lattice_distance(const SpLattice *a, const SpLattice *b);

// The widest range of one channel's samples within the tile.
int sp_lattice_contrast(const SpLattice *lattice);

// The mean of each channel.
void sp_lattice_mean(const SpLattice *lattice, int16_t mean[4]);

// Sets the samples of both to their mean.
void sp_lattice_average(SpLattice *a, SpLattice *b);

// Fills in the pixels between the samples, and adds the base. To `blur` is to average noise away
// instead of passing through each sample.
void sp_lattice_predict(const SpLattice *lattice, bool blurs, SpTilePixels *pixels);

SpSpread sp_tile_error(const SpTilePixels *pixels, const SpPatch *truth);
void sp_tile_write(const SpTilePixels *pixels, SpPlane *frame, int column, int row);
