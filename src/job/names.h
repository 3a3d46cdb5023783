// Output names: {placeholders} for a batch, %04d for a sequence, and slugs that are safe in both.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "job/placeholders.h"

// Letters and digits of any script in lower case, with a hyphen for each run of anything else.
// It is short enough for a file name, and may be empty.
char *sp_slug(const char *name);

// The text itself if it is safe as one part of a path, as a site's own slugs are, or else its slug.
char *sp_name_part(const char *text);

// A name with one %d or %0Nd in its last part. Any other '%' is text.
typedef struct {
    const char *pattern; // borrowed
    size_t start, end;   // of the number's place; equal if there is none
    int digits;
} SpSequenceName;

bool sp_sequence_name_parse(const char *pattern, SpSequenceName *name, GError **error);
char *sp_sequence_name_at(const SpSequenceName *name, int index);

// The number of the frame whose file has this base name, or -1.
int sp_sequence_name_match(const SpSequenceName *name, const char *base_name);

// The relative path that leads to `target` from the folder of the file `origin`.
char *sp_path_from(const char *origin, const char *target);
