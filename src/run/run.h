// Makes, or checks, a list of outputs.
#pragma once

#include "run/claim.h"
#include "run/output.h"
#include "run/studio.h"

typedef struct {
    bool force;       // make files whose stamp is current too
    SpClaims *claims; // settled before anything is drawn, with any that the caller has made
    void (*on_progress)(double done, double total);
} SpRunOptions;

// `outputs` is an array of SpOutput, all of the studio's look. Their results are filled in.
bool sp_run_make(SpStudio *studio, GArray *outputs, SpRunOptions options, GError **error);

// Appends "PATH: why" to `faults` for each file that is missing, stale, or left from a longer
// sequence. It needs no device, unless a sequence's length depends on a shader's period.
bool sp_run_check(SpStudio *studio, GArray *outputs, GPtrArray *faults, GError **error);
