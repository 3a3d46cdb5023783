// Plans and makes a whole bundle. See check.h for checking the one on disk.
#pragma once

#include "run/run.h"
#include "web/audit.h"

typedef struct {
    SpHero hero;
    GArray *media;     // see sp_media_plan()
    char *fingerprint; // of all that was asked for; the same on any machine

    GPtrArray *edited; // the paths of texts that were edited, and stay so

    // Filled in by sp_bundle_make().
    json_t *manifest;
    bool was_up_to_date;
    bool replaced_snippet; // so a pasted copy is out of date
} SpBundle;

// Checks all that can be checked without drawing. The request outlives the bundle.
bool sp_bundle_plan(const SpRequest *request, SpBundle *bundle, GError **error);
void sp_bundle_clear(SpBundle *bundle);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpBundle, sp_bundle_clear)

// New files wait under temporary names until all are whole, so a failure up to then leaves the
// folder as it was. One while they are renamed or old ones removed can leave it partly updated.
bool sp_bundle_make(SpBundle *bundle, SpRenderer *renderer, SpRunOptions options, GError **error);

// Claims the files that sp_bundle_make() is sure to replace, for the caller to settle, and tries a
// user's shader if there is anything to draw. It writes nothing.
bool sp_bundle_rehearse(SpBundle *bundle, SpRenderer *renderer, SpRunOptions options,
                        GError **error);
