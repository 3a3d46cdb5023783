// What the formats share. Private to encode/.
#pragma once

#include "base/error.h"
#include "encode/format.h"

extern const SpFormat sp_format_png, sp_format_jpeg, sp_format_webp, sp_format_avif, sp_format_gif,
    sp_format_mp4, sp_format_webm, sp_format_y4m, sp_format_rgba, sp_format_cells;

// A setting that runs from `worst` at quality 0 to `best` at 100. The default, `usual`, is at 75.
double sp_quality_scale(const SpEncoding *encoding, double worst, double usual, double best);

// How many rows to ask sp_picture_read for. Fewer repeat its set-up too often, and more no longer
// fit in the cache.
enum { SP_STRIP_ROWS = 32 };

// Sets `error` to the cause in `errno_value`, and returns false.
bool sp_fail_write(GError **error, int errno_value);

bool sp_write(FILE *file, const void *bytes, size_t size, GError **error);

// Overwrites bytes written earlier, and returns to the end.
bool sp_write_at(FILE *file, off_t offset, const void *bytes, size_t size, GError **error);

// Appends the low `size` bytes of `value`.
void sp_append_little_endian(GByteArray *bytes, uint32_t value, int size);
