#include "color/file/syntax.h"

#include <stdbool.h>
#include <string.h>

GRegex *sp_regex(const char *pattern)
{
    static GHashTable *compiled; // by the pattern's address
    if (!compiled)
        compiled = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern,
                            g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
    return g_hash_table_lookup(compiled, pattern);
}

size_t sp_comment_length(const char *text)
{
    if (text[0] != '/' || text[1] != '*')
        return text[0] == '/' && text[1] == '/' ? strcspn(text, "\n") : 0;
    const char *end = strstr(text + 2, "*/");
    return end ? (size_t)(end + 2 - text) : strlen(text);
}

size_t sp_quoted_length(const char *text)
{
    if (!strchr("\"'`", *text))
        return 1;
    size_t length = 1;
    while (text[length] && text[length] != *text && (text[length] != '\n' || *text == '`'))
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == *text);
}

char *sp_name_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1), *lower = g_utf8_strdown(valid, -1);
    GString *key = g_string_new(NULL);
    for (const char *c = lower, *after_word = NULL; *c; c++) {
        if (!g_ascii_isalnum(*c) && *c != '*' && (guchar)*c < 0x80)
            continue;
        if (after_word && c != after_word)
            g_string_append_c(key, '-');
        g_string_append_c(key, *c);
        after_word = c + 1;
    }
    return g_string_free(key, false);
}
