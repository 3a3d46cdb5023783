#include "render/clearing.h"

#include <math.h>

#include "base/bayer.h"

bool sp_clearing_is_needed(const SpLook *look, SpClear clear)
{
    return clear && sp_look_is_users(look) &&
           (clear == SP_CLEAR_CENTER || !sp_look_is_contained(look));
}

// How far a point lies into the fade, which runs from 0 to 1. `x` and `y` run from -0.5 to 0.5.
static float depth_at(SpClear clear, float x, float y)
{
    // The oval holds the middle third of the frame each way.
    if (clear == SP_CLEAR_CENTER)
        return (sqrtf(x * x + y * y) - 0.25f) / 0.3f;
    float inward = (float[]){0, x, -x, y, -y}[clear];
    return (inward + 0.155f) / 0.4f;
}

void sp_clearing_apply(SpPlane *plane, const SpShot *shot)
{
    SpClear clear = shot->clear;
    SpColor ground = shot->ground;
    enum { SIDE = 8 };
    SpRect rect = plane->rect;
    float across = (float)shot->step_px / (float)shot->size_px.width;
    float down = (float)shot->step_px / (float)shot->size_px.height;
    const uint8_t under[3] = {ground.r, ground.g, ground.b};
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        // Rounding all pixels alike would leave bands.
        float roundings[SIDE];
        for (int x = 0; x < SIDE; x++)
            roundings[x] = ((float)sp_bayer_rank(x, y, SIDE) + 0.5f) / (SIDE * SIDE);
        uint8_t *pixel = sp_plane_row(plane, y);
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel += 4) {
            float depth =
                depth_at(clear, ((float)x + 0.5f) * across - 0.5f, ((float)y + 0.5f) * down - 0.5f);
            if (depth >= 1)
                continue;
            float kept = depth > 0 ? depth * depth * (3 - 2 * depth) : 0;
            float rounding = roundings[x & (SIDE - 1)];
            if (ground.a == 0)
                pixel[3] = (uint8_t)((float)pixel[3] * kept + rounding);
            for (int c = 0; ground.a > 0 && c < 3; c++)
                pixel[c] =
                    (uint8_t)((float)under[c] + (float)(pixel[c] - under[c]) * kept + rounding);
        }
    }
}
