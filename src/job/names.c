#include "job/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum { LONGEST_SLUG_BYTES = 120, MOST_DIGITS = 12 };

char *sp_slug(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_strdown(valid, -1);
    g_autofree char *composed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
    GString *slug = g_string_new(NULL);
    bool in_word = false;
    for (const char *c = composed; *c && slug->len < LONGEST_SLUG_BYTES; c = g_utf8_next_char(c)) {
        gunichar letter = g_utf8_get_char(c);
        bool is_kept = g_unichar_isalnum(letter) || (in_word && g_unichar_ismark(letter));
        if (is_kept && !in_word && slug->len > 0)
            g_string_append_c(slug, '-');
        if (is_kept)
            g_string_append_unichar(slug, letter);
        in_word = is_kept;
    }
    return g_string_free(slug, false);
}

char *sp_name_part(const char *text)
{
    bool is_safe = strlen(text) <= 2 * (size_t)LONGEST_SLUG_BYTES &&
                   g_utf8_validate(text, -1, NULL) &&
                   g_regex_match_simple("^[\\pL\\pN_][\\pL\\pM\\pN_.+-]*\\z", text, 0, 0);
    return is_safe ? g_strdup(text) : sp_slug(text);
}

static const char *base_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool sp_sequence_name_parse(const char *pattern, SpSequenceName *name, GError **error)
{
    *name = (SpSequenceName){.pattern = pattern};
    for (const char *c = strchr(base_of(pattern), '%'); c; c = strchr(c + 1, '%')) {
        size_t length = strspn(c + 1, "0123456789");
        // "%20d" is far more likely an escaped space than a width.
        if (c[length + 1] != 'd' || (length > 1 && c[1] != '0'))
            continue;
        long digits = strtol(c + 1, NULL, 10);
        if (name->end > 0 || digits > MOST_DIGITS)
            return sp_fail_input(error, "%s: a name takes one frame number, of up to %d digits",
                                 pattern, MOST_DIGITS);
        *name = (SpSequenceName){pattern, c - pattern, c - pattern + length + 2, (int)digits};
    }
    return true;
}

char *sp_sequence_name_at(const SpSequenceName *name, int index)
{
    if (name->start == name->end)
        return g_strdup(name->pattern);
    return g_strdup_printf("%.*s%0*d%s", (int)name->start, name->pattern, name->digits, index,
                           name->pattern + name->end);
}

int sp_sequence_name_match(const SpSequenceName *name, const char *base_name)
{
    size_t lead = name->pattern + name->start - base_of(name->pattern);
    size_t tail = strlen(name->pattern + name->end), length = strlen(base_name);
    if (length <= lead + tail)
        return -1;
    g_autofree char *digits = g_strndup(base_name + lead, length - lead - tail);
    guint64 index;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXINT, &index, NULL))
        return -1;
    g_autofree char *expected = sp_sequence_name_at(name, (int)index);
    return g_str_equal(base_of(expected), base_name) ? (int)index : -1;
}

char *sp_path_from(const char *origin, const char *target)
{
    g_autofree char *from = g_canonicalize_filename(origin, NULL);
    g_autofree char *to = g_canonicalize_filename(target, NULL);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    GString *path = g_string_new(NULL);
    for (const char *c = from + shared; *c; c++)
        g_string_append(path, *c == '/' ? "../" : "");
    return g_string_free(g_string_append(path, to + shared), false);
}
