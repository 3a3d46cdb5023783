// What a batch's placeholders stand for in each of its outputs.
#pragma once

#include "color/palette_file.h"
#include "job/request.h"

// The first field of an item that the request asks for, or NULL. The caller frees it.
char *sp_fields_find_first(const SpRequest *request);

// The names of the fields that any of the items has, as a set for SpFilling.
GHashTable *sp_fields_list(const GArray *items);

typedef struct {
    GHashTable *known;
    const SpPaletteItem *item;
    const char *slug;
    guint index;
    const SpJob *job;
} SpFilling;

// A name from a pattern of -o. Whatever its fields hold, each stays within one part of the path.
char *sp_fields_fill_name(const SpFilling *filling, const char *pattern, GError **error);

// Fills in each of the options. Their new texts are kept in `texts`.
bool sp_fields_fill_card(const SpFilling *filling, SpCardOptions *options, GStringChunk *texts,
                         GError **error);
