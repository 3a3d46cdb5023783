// The small parts of reading CSS, JavaScript and names. Private to this folder.
#pragma once

#include <glib.h>

// Compiles a pattern of our own, which ignores letter case.
GRegex *sp_regex(const char *pattern);

// The length of the comment that `text` starts with, or 0.
size_t sp_comment_length(const char *text);

// The length of the string that `text` starts with, with its quotes; or 1 if there is none.
size_t sp_quoted_length(const char *text);

// The line breaks in the first `length` bytes.
int sp_count_lines(const char *text, size_t length);

// A name as it is compared: "--Brand_500" and "brand.500" are both "brand-500". '*' is kept.
char *sp_name_key(const char *name);
