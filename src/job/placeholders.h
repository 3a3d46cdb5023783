// {Placeholders}, which a batch fills in for each of its items.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Those that every batch has, closed by NULL: name, index, seed, size and dpr. Any other is a field
// of its items.
extern const char *const sp_own_placeholders[];

// A placeholder's value, which the caller frees. `name` is in lower case.
typedef char *SpPlaceholderValue(const char *name, void *data, GError **error);

// Replaces each {name} by its value, and "{{" and "}}" by one brace. A value is only ever text.
char *sp_placeholders_fill(const char *pattern, SpPlaceholderValue *value_of, void *data,
                           GError **error);

// The first placeholder that is a field, or NULL. The caller frees it.
char *sp_placeholders_find_field(const char *pattern);

// For the commands that fill in nothing: refuses a batch's own five in a name, and lets other
// braces stand as text.
bool sp_name_check_plain(const char *path, GError **error);
