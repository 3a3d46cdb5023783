#include "job/flow.h"

#include <complex.h>
#include <math.h>

#include "base/hash.h"

static const double straight_length = 64, far_circle_length = 100, seed_reach = 24;

static SpPoint to_point(double complex z)
{
    return (SpPoint){creal(z), cimag(z)};
}

SpFlow sp_flow_round(SpFlow start, double length, double phase)
{
    double complex heading = start.heading.x + I * start.heading.y;
    double complex turn = cexp(2 * M_PI * I * (phase - floor(phase)));
    double complex chord = heading * length / (2 * M_PI) * I * (1 - turn);
    return (SpFlow){to_point(start.place.x + I * start.place.y + chord), to_point(heading * turn)};
}

SpFlow sp_flow_at(double travel)
{
    double straight = fmin(fmax(travel, -straight_length), straight_length);
    SpFlow end = {{straight, 0}, {1, 0}};
    return sp_flow_round(end, far_circle_length, (travel - straight) / far_circle_length);
}

void sp_seed_offsets(uint32_t seed, float offsets[4])
{
    for (int i = 0; i < 4; i++) {
        seed = sp_hash(seed * 0x9e3779b1U);
        offsets[i] = (float)((int32_t)seed * (seed_reach / 0x1p31));
    }
}
