// The lock file beside a project: what its builds have written. A later build finds in it the files
// that no asset names any more. It holds names and fingerprints, so it is the same on any machine.
#pragma once

#include "web/bundle.h"

typedef struct SpLock SpLock;

// Reads the lock file of the project file at `project_path`, if there is one.
SpLock *sp_lock_open(const char *project_path);
void sp_lock_free(SpLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpLock, sp_lock_free)

// These name what the project makes now. A page is a signed text; see web/document.h.
void sp_lock_add_output(SpLock *lock, const SpOutput *output);
void sp_lock_add_bundle(SpLock *lock, const SpBundle *bundle);
void sp_lock_add_page(SpLock *lock, const char *path);

// Claims the lock file, if it is to change.
void sp_lock_claim(const SpLock *lock, SpClaims *claims);

// Adds the new names to the lock file before their files are written, since a build may not finish.
bool sp_lock_begin(SpLock *lock, GError **error);

// A file that an earlier build wrote, and that the project no longer names.
typedef struct {
    char *path;
    bool is_removable; // see sp_may_remove()
} SpOrphan;

// An array of SpOrphan.
GArray *sp_lock_find_orphans(const SpLock *lock);

// Removes those of `orphans` that may be removed, and leaves only the new names in the lock file.
bool sp_lock_finish(SpLock *lock, const GArray *orphans, GError **error);
