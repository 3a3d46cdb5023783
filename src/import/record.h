// Opens a page in a browser, and brings back a preset of what its canvas draws. The work is done
// there, by the scripts in templates/import/.
#pragma once

#include "base/text.h"
#include "frame/plane.h"

typedef struct {
    const char *page;     // a file or an http(s) address
    const char *selector; // of the canvas, or NULL
    const char *browser;  // or NULL
    const char *stem;     // what the names of the preset's files start with
    const char *scratch_dir;
    double time_limit_s;
} SpRecordRequest;

typedef struct {
    char *name;
    GBytes *contents;
} SpDraftFile;

// A preset that has not been compared with its page yet.
typedef struct {
    GArray *files; // of SpDraftFile; the preset, STEM.json, is the last
    GPtrArray *notes;
    char *doubt;       // the likely cause if it does not match, or NULL
    bool has_obstacle; // that cause is one that a preset cannot follow

    // The page at a moment and a size that the preset was not made from.
    SpPlane *picture;
    double picture_time_s;
} SpDraft;

// A page that cannot be imported is an input error that says why.
bool sp_record_page(const SpRecordRequest *request, SpDraft *draft, GError **error);
void sp_draft_clear(SpDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpDraft, sp_draft_clear)
