#include "file/claim.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"

enum { MOST_NAMED = 20 };

struct SpClaims {
    bool force;
    guint refused;
    GString *lines;
};

SpClaims *sp_claims_new(bool force)
{
    SpClaims *self = g_new(SpClaims, 1);
    *self = (SpClaims){.force = force, .lines = g_string_new(NULL)};
    return self;
}

void sp_claims_free(SpClaims *claims)
{
    if (claims)
        g_string_free(claims->lines, true);
    g_free(claims);
}

// Why a file must stay, or NULL.
static const char *objection_to(const char *path, SpOrigin origin)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    // A rename ignores the file's mode, and so does root.
    if (stat(path, &status) == 0 && !(status.st_mode & S_IWUSR))
        return "is read-only";
    switch (origin) {
    case SP_ORIGIN_STRANGER:
        return "is in the way, and has no mark of shaderpress";
    case SP_ORIGIN_RAW:
        return "is in the way, and raw frames do not say who wrote them";
    case SP_ORIGIN_EDITED:
        return "has changed since shaderpress wrote it";
    default:
        return NULL;
    }
}

void sp_claim(SpClaims *claims, const char *path, SpOrigin origin)
{
    const char *objection = claims->force ? NULL : objection_to(path, origin);
    if (objection && ++claims->refused <= MOST_NAMED)
        g_string_append_printf(claims->lines, "%s%s %s", claims->refused > 1 ? "\n  " : "", path,
                               objection);
}

bool sp_claims_settle(const SpClaims *claims, GError **error)
{
    if (claims->refused == 1)
        return sp_fail_input(error, "%s; move it, or add --force to replace it",
                             claims->lines->str);
    return claims->refused == 0 ||
           sp_fail_input(error, "%u files would be lost; move them, or add --force:\n  %s%s",
                         claims->refused, claims->lines->str,
                         claims->refused > MOST_NAMED ? "\n  and more" : "");
}

bool sp_may_remove(const char *path, SpOrigin origin)
{
    return !objection_to(path, origin) && !sp_was_read(path);
}
