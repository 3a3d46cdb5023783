#pragma once

#include <stdbool.h>

#include "base/geometry.h"

// All that changes from frame to frame.
typedef struct {
    double time_s;
    double phase;     // 0..1 through the range
    SpPoint flow;     // a built-in look's place along its drift; see job/flow.h
    bool has_pointer; // false while the pointer rests
    SpPoint pointer;  // 0..1 from the top left; at rest, the centre
} SpMoment;
