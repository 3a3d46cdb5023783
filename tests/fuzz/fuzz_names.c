// A slug never leaves its folder, and a sequence knows the names of its own frames.
#include <stdint.h>
#include <string.h>

#include "job/names.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *same_value(G_GNUC_UNUSED const char *name, void *value, G_GNUC_UNUSED GError **error)
{
    return g_strdup(value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autofree char *slug = sp_slug(text);
    g_assert_null(strpbrk(slug, "/.%{"));
    g_autoptr(GError) error = NULL;
    g_autofree char *part = sp_name_part(text);
    g_assert_true(!strpbrk(part, "/%{") && *part != '.');
    g_autofree char *path = sp_placeholders_fill(text, same_value, part, &error);
    SpSequenceName name;
    if (!path || !sp_sequence_name_parse(path, &name, &error) || name.end == 0)
        return 0;
    g_autofree char *frame = sp_sequence_name_at(&name, 12);
    g_autofree char *base_name = g_path_get_basename(frame);
    g_assert_cmpint(sp_sequence_name_match(&name, base_name), ==, 12);
    g_autofree char *link = sp_path_from("/a/b/sheet.html", frame);
    g_assert_true(g_str_has_suffix(link, base_name));
    return 0;
}
