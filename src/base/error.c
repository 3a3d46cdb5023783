#include "base/error.h"

#include <string.h>

enum { LONGEST_NAME = 64, MOST_LISTED = 24 };

G_DEFINE_QUARK(shaderpress_error, sp_error)

bool sp_fail(GError **error, SpErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SP_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

// Edits between two names, in any letter case; swapping neighbours is one edit.
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, LONGEST_NAME), b_length = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

const char *sp_nearest_name(const char *name, const char *const *known)
{
    const char *nearest = NULL;
    size_t least = MAX(strnlen(name, LONGEST_NAME) / 3, 1) + 1;
    for (; *known; known++) {
        size_t distance = edit_distance(name, *known);
        if (distance < least) {
            least = distance;
            nearest = *known;
        }
    }
    return nearest;
}

bool sp_fail_unknown(GError **error, const char *noun, const char *name, const char *const *known)
{
    const char *nearest = sp_nearest_name(name, known);
    guint count = g_strv_length((char **)known);
    if (nearest)
        return sp_fail_input(error, "unknown %s '%.80s'; did you mean '%s'?", noun, name, nearest);
    if (count == 0 || count > MOST_LISTED)
        return sp_fail_input(error, "unknown %s '%.80s'", noun, name);
    g_autofree char *choices = g_strjoinv(", ", (char **)known);
    return sp_fail_input(error, "unknown %s '%.80s'; choose from %s", noun, name, choices);
}
