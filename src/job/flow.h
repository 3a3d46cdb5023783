// The path of a built-in look's drift, and the offsets that a seed gives it. Points on the path
// are complex numbers, which the look multiplies by each layer's velocity.
#pragma once

#include <stdint.h>

#include "base/geometry.h"

typedef struct {
    SpPoint place;
    SpPoint heading; // of length 1
} SpFlow;

// The unlooped path after `travel` units. It runs along the real axis, and far out it turns onto a
// wide circle, so that it stays where 32-bit floats are fine-grained.
SpFlow sp_flow_at(double travel);

// The point at `phase` of a circle of length `length` that touches the path at `start`.
SpFlow sp_flow_round(SpFlow start, double length, double phase);

// The look's u_seed.
void sp_seed_offsets(uint32_t seed, float offsets[4]);
