// Helpers for scanning CSS and JavaScript, and for comparing names.
#pragma once

#include <glib.h>

// A constant `pattern`, compiled on first use and kept. It ignores letter case. Main thread only.
GRegex *sp_regex(const char *pattern);

// The length of the comment that `text` starts with, or 0.
size_t sp_comment_length(const char *text);

// The length of the string that `text` starts with, with its quotes; or 1 if there is none.
size_t sp_quoted_length(const char *text);

// A name as it is compared: "--Brand_500" and "brand.500" are both "brand-500". Unlike a file
// name's slug, it is never cut short, and keeps the wildcard '*' and symbols such as emoji.
char *sp_name_key(const char *name);
