#include "frame/ink_levels.h"

#include <math.h>
#include <string.h>

static float error_of(float shown, uint8_t wanted)
{
    return fabsf(CLAMP(shown, 0, UINT8_MAX) - (float)wanted);
}

static float penalty(SpColor ink, const int levels[3])
{
    float luma = (float)(levels[0] - 16) * (255.0f / 219);
    float cb = (float)(levels[1] - 128), cr = (float)(levels[2] - 128);
    float red = error_of(luma + 1.7927f * cr, ink.r);
    float green = error_of(luma - 0.2132f * cb - 0.5329f * cr, ink.g);
    float blue = error_of(luma + 2.1124f * cb, ink.b), capped_blue = error_of(luma + 2 * cb, ink.b);
    float worst = MAX(MAX(red, green), MAX(blue, capped_blue));
    return 1000 * MAX(worst - 3, 0) + red * red + green * green + blue * blue;
}

void sp_ink_levels_adjust(SpColor ink, int levels[3])
{
    const int plain[] = {levels[0], levels[1], levels[2]};
    float least = penalty(ink, plain);
    for (int y = plain[0] - 1; y <= plain[0] + 1; y++) {
        for (int cb = plain[1] - 7; cb <= plain[1] + 7; cb++) {
            for (int cr = plain[2] - 1; cr <= plain[2] + 1; cr++) {
                const int candidate[] = {y, cb, cr};
                float found = penalty(ink, candidate);
                if (found < least - 0.01f) {
                    least = found;
                    memcpy(levels, candidate, sizeof candidate);
                }
            }
        }
    }
}
