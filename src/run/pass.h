// One trip through a scene's frames. Each is shaded once, for all the orders that need it.
#pragma once

#include "run/crew.h"
#include "run/order.h"

// What all passes of a run share. Progress counts frames, once for each order.
typedef struct {
    SpStudio *studio;
    SpCrew *crew;
    double done, total;
    void (*on_progress)(double done, double total); // or NULL
} SpPress;

// How many of the leading orders can share a pass. Orders of one scene should be neighbours, with
// stills last.
size_t sp_pass_gather(const SpOrder *orders, size_t count);

// Returns once all is handed to the crew; the orders' outputs must last until that has drained.
bool sp_pass_run(SpPress *press, const SpOrder *orders, size_t count, GError **error);
