// A hero's posters and loops.
#pragma once

#include "run/run.h"
#include "web/audit.h"
#include "web/folder.h"

// An array of SpOutput, checked. For each variant in turn it holds the posters, then the loops,
// each with the preferred format first. An output's item is the place of its variant.
GArray *sp_media_plan(const SpHero *hero, GError **error);

// Whether a manifest's entry, which has a fingerprint, is one of the planned `media`.
bool sp_media_include(const GArray *media, const json_t *entry);

typedef struct {
    json_t *files;      // the manifest's entries, with each file once
    json_t *by_variant; // for each variant, an array of the entries that it uses
    json_t *streams;    // the path where each stream of cells can be read now, by its name
    json_t *grain;      // the entry of the grain's tile, or NULL
} SpMedia;

void sp_media_clear(SpMedia *made);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpMedia, sp_media_clear)

// Stages the files that the folder lacks. The loops go through `audit` on their way to the
// encoders.
bool sp_media_make(SpRenderer *renderer, const SpHero *hero, const GArray *media, SpFolder *folder,
                   SpAudit *audit, SpRunOptions options, SpMedia *made, GError **error);
