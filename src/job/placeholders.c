#include "job/placeholders.h"

#include <string.h>

#include "base/error.h"

const char *const sp_own_placeholders[] = {"name", "index", "seed", "size", "dpr", NULL};

char *sp_placeholders_fill(const char *pattern, SpPlaceholderValue *value_of, void *data,
                           GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *c = pattern; *c; c++) {
        bool is_doubled = (*c == '{' || *c == '}') && c[1] == *c;
        const char *close = *c == '{' && !is_doubled ? strchr(c, '}') : NULL;
        if (!close) {
            g_string_append_c(text, *c);
            c += is_doubled;
            continue;
        }
        g_autofree char *name = g_strstrip(g_ascii_strdown(c + 1, close - c - 1));
        g_autofree char *value = value_of(name, data, error);
        if (!value)
            return NULL;
        g_string_append(text, value);
        c = close;
    }
    return g_string_free(g_steal_pointer(&text), false);
}

static char *stop_at_field(const char *name, void *field, G_GNUC_UNUSED GError **error)
{
    if (g_strv_contains(sp_own_placeholders, name))
        return g_strdup("");
    *(char **)field = g_strdup(name);
    return NULL;
}

char *sp_placeholders_find_field(const char *pattern)
{
    char *field = NULL;
    g_free(sp_placeholders_fill(pattern, stop_at_field, &field, NULL));
    return field;
}

bool sp_name_check_plain(const char *path, GError **error)
{
    for (const char *const *name = sp_own_placeholders; *name; name++) {
        g_autofree char *written = g_strdup_printf("{%s}", *name);
        if (strcasestr(path, written))
            return sp_fail_input(error, "%s: only batch fills in %s; write the name in full", path,
                                 written);
    }
    return true;
}
