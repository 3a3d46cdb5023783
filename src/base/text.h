// Reading what users wrote: files, JSON and numbers. Every failure is an input error.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { SP_MAX_TEXT_BYTES = 32 << 20, SP_MAX_JSON_DEPTH = 64, SP_MAX_FILE_VALUES = 2000000 };

// The contents of a file or pipe of at most `limit_bytes`.
GBytes *sp_read_bytes(const char *path, size_t limit_bytes, GError **error);

// Whether this process has read the file at `path`, under any name: an output must not replace it.
bool sp_was_read(const char *path);

// A UTF-8 file, without its byte order mark and with every line ending as "\n".
char *sp_read_text(const char *path, GError **error);

// The same for source code, whose comments may be in any encoding: a byte that is not UTF-8 is
// taken as Latin-1.
char *sp_read_source(const char *path, GError **error);

// The line breaks in the first `length` bytes.
int sp_count_lines(const char *text, size_t length);

// Refuses a `count` over `limit`, with "NAME is past the limit of LIMIT NOUN; split the file".
bool sp_check_count(const char *name, size_t count, size_t limit, const char *noun, GError **error);

// Parses `text`. An error starts with `name`, and gives the line of a syntax error.
json_t *sp_parse_json(const char *text, const char *name, GError **error);

// The string under `key`, or NULL.
static inline const char *sp_json_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// A JSON string, even from a file name that is not UTF-8.
json_t *sp_json_from_text(const char *text);

// The same for each of an array of strings.
json_t *sp_json_from_texts(const GPtrArray *texts);

// Appends a value as it would be typed after an option; a list becomes "a,b,c". False for an
// object or null.
bool sp_json_append_typed(GString *text, const json_t *value);

// Parses a finite decimal number in [min, max]. The caller prefixes the error with what it was for.
bool sp_parse_number(const char *text, double min, double max, double *number, GError **error);

// The same for a whole number.
bool sp_parse_whole(const char *text, double min, double max, double *number, GError **error);

// Finds `text`, in any letter case, among the NULL-terminated `names`. `noun` is for the error.
bool sp_parse_choice(const char *text, const char *noun, const char *const *names, int *place,
                     GError **error);
