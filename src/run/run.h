// Makes, or checks, a list of outputs.
#pragma once

#include "file/claim.h"
#include "render/renderer.h"
#include "run/output.h"
#include "run/result.h"

// For a caller that names and places the files itself, as a bundle does. Each output has one file,
// which is left as the draft in its result. Both functions get the output's place in the list.
typedef struct {
    // Where an up-to-date copy of the file may be, or NULL. The run frees it.
    char *(*find_earlier)(void *data, guint index);
    // For an output that `is_measured`: a sink for all its frames, even if its file is up to date.
    SpSink *(*open_meter)(void *data, guint index, const SpLoop *loop);
    void *data;
} SpDrafting;

typedef struct {
    bool force; // make files whose stamp is current too
    // Only claim the files, for the caller to settle, and compile a user's shader if any is stale.
    bool is_rehearsal;
    SpClaims *claims;
    void (*on_progress)(double done, double total);
    const SpDrafting *drafting; // or NULL
} SpRunOptions;

// `outputs` is an array of SpOutput, all of the renderer's look. Returns an array with an SpResult
// for each, or NULL. Nothing is written unless all claims, the caller's too, are granted.
GArray *sp_run_make(SpRenderer *renderer, const GArray *outputs, SpRunOptions options,
                    GError **error);

// Appends "PATH: why" to `faults` for each file that is missing, stale, or left from a longer
// sequence. It needs no device, unless a sequence's length depends on a shader's period.
GArray *sp_run_check(SpRenderer *renderer, const GArray *outputs, GPtrArray *faults,
                     GError **error);
