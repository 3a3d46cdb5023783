// Makes a whole bundle, or checks the one on disk.
#pragma once

#include "run/run.h"
#include "web/survey.h"

typedef struct {
    SpHero hero;
    GArray *media;     // see sp_media_plan()
    char *fingerprint; // of all that was asked for; the same on any machine

    GPtrArray *edited; // the paths of texts that were edited, and stay so

    // Filled in by sp_bundle_make().
    json_t *manifest;
    bool replaced_snippet; // so a pasted copy is out of date
} SpBundle;

// Checks all that can be checked without drawing. The request outlives the bundle.
bool sp_bundle_plan(const SpRequest *request, SpBundle *bundle, GError **error);
void sp_bundle_clear(SpBundle *bundle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpBundle, sp_bundle_clear)

// If it fails, the folder is as it was. `on_survey` is for sp_survey_run().
bool sp_bundle_make(SpBundle *bundle, SpStudio *studio, SpRunOptions options,
                    SpOnProgress *on_survey, GError **error);

// Appends "PATH: why" to `faults` for each file that is missing or stale. It needs no device.
// A text that was edited passes as long as it still belongs to this bundle.
void sp_bundle_check(SpBundle *bundle, GPtrArray *faults);
