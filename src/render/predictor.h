// Draws the frames of a lossy video while shading few of their pixels. Each frame shades a lattice
// of every second pixel each way, so that nothing 3 pixels wide is missed. The lattice shifts from
// frame to frame, and visits every pixel in four. Tiles that it cannot predict are shaded in full.
#pragma once

#include "render/renderer.h"

typedef struct SpPredictor SpPredictor;

// For whole frames of this rectangle, which starts at (0, 0) and has a sample for each pixel.
SpPredictor *sp_predictor_new(SpRect rect);
void sp_predictor_free(SpPredictor *predictor);

// Draws the frame after the last one that it drew. The first is exact. The source must have
// `can_be_sparse`, and the shot's tiles must be of SP_TILE_SIDE.
SpPlane *sp_predictor_draw(SpPredictor *predictor, SpRenderer *renderer, const SpShot *shot,
                           GError **error);
