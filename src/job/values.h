// Parsers for the values of options. Every failure is an input error.
#pragma once

#include "job/job.h"

// "1280x720", in CSS pixels.
bool sp_parse_size(const char *text, SpSize *size, GError **error);

// "30", "29.97" or "30000/1001". A rounded NTSC rate stands for the exact one.
bool sp_parse_rate(const char *text, SpRate *rate, GError **error);

// "1.5", "1.5s" or "1500ms". `bare_unit_s` is what a number with no unit counts.
bool sp_parse_seconds(const char *text, double bare_unit_s, double min_s, double max_s,
                      double *seconds, GError **error);

// "90000", "90kB", "1.5MB" or "2MiB".
bool sp_parse_bytes(const char *text, double *bytes, GError **error);

// Replaces an array of uint32_t by "7", "1,4,9" or "1-8", which may be mixed. A seed below 0 wraps.
bool sp_parse_seeds(const char *text, GArray *seeds, GError **error);

// "orbit", "X,Y", or more pairs after spaces or semicolons.
bool sp_parse_pointer(const char *text, SpPointerPath *path, GError **error);

// Appends SpPalette values from "NAME,NAME", from "COLORS;COLORS" or from a palette file.
bool sp_parse_melt(const char *text, GArray *palettes, GError **error);

// Splits a list at any of `separators`, without surrounding spaces or empty items.
GStrv sp_split_list(const char *text, const char *separators);
