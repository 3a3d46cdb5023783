// A hero's posters and videos.
#pragma once

#include "run/run.h"
#include "web/audit.h"
#include "web/folder.h"

// An array of SpOutput, checked. For each variant in turn it holds the posters, then the videos,
// each with the preferred format first. An output's item is the place of its variant.
GArray *sp_media_plan(const SpHero *hero, GError **error);

// Of a medium's request and its place in the bundle. The caller frees it.
char *sp_media_fingerprint(const SpOutput *medium);

// Appends their manifest entries to `files`, and stages those that the folder lacks. The loops
// go through `audit` on their way to the encoders.
bool sp_media_make(SpRenderer *renderer, const SpHero *hero, const GArray *media, SpFolder *folder,
                   SpAudit *audit, SpRunOptions options, json_t *files, GError **error);
