// The lock file beside a project: what its builds have written. A later build finds in it the files
// that no asset names any more. It holds names and fingerprints, so it is the same on any machine.
#pragma once

#include "web/bundle.h"

typedef struct SpRecord SpRecord;

// Reads the lock file of the project file at `project_path`, if there is one.
SpRecord *sp_record_open(const char *project_path);
void sp_record_free(SpRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpRecord, sp_record_free)

// These name what the project makes now. A page is a signed text; see web/document.h.
void sp_record_add_output(SpRecord *record, const SpOutput *output);
void sp_record_add_bundle(SpRecord *record, const SpBundle *bundle);
void sp_record_add_page(SpRecord *record, const char *path);

// Claims the lock file, if it is to change.
void sp_record_claim(const SpRecord *record, SpClaims *claims);

// Adds the new names to the lock file before their files are written, since a build may not finish.
bool sp_record_begin(SpRecord *record, GError **error);

// A file that an earlier build wrote, and that the project no longer names.
typedef struct {
    char *path;
    bool is_removable; // see sp_may_remove()
} SpOrphan;

// An array of SpOrphan.
GArray *sp_record_find_orphans(const SpRecord *record);

// Removes those of `orphans` that may be removed, and leaves only the new names in the lock file.
bool sp_record_finish(SpRecord *record, const GArray *orphans, GError **error);
