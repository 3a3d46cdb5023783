// The one rule for whether a run may replace a file. A run claims every path that it will write,
// and settles its claims before it puts anything in place.
#pragma once

#include <glib.h>
#include <stdbool.h>

// What is known of the file at a path, if there is one.
typedef enum {
    SP_ORIGIN_STRANGER, // nothing says that shaderpress wrote it
    SP_ORIGIN_RAW,      // its format has no room to say so
    SP_ORIGIN_EDITED,   // shaderpress wrote it, and it has changed since
    SP_ORIGIN_OURS,     // it is as shaderpress wrote it
    SP_ORIGIN_NAMED,    // a picture or video that -o names in full, whoever wrote it
} SpOrigin;

typedef struct SpClaims SpClaims;

// With `force`, every claim is granted.
SpClaims *sp_claims_new(bool force);
void sp_claims_free(SpClaims *claims);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpClaims, sp_claims_free)

void sp_claim(SpClaims *claims, const char *path, SpOrigin origin);

// Fails with an input error that names the files in the way, if there are any.
bool sp_claims_settle(const SpClaims *claims, GError **error);

// Whether a file that is no longer wanted may be removed. --force does not widen this.
bool sp_may_remove(const char *path, SpOrigin origin);
