// A hero's posters and videos.
#pragma once

#include "run/run.h"
#include "web/folder.h"
#include "web/hero.h"

// An array of SpOutput, checked. For each variant in turn it holds the posters, then the videos,
// each with the preferred format first. An output's item is the place of its variant.
GArray *sp_media_plan(const SpHero *hero, GError **error);

// Of a medium's request and its place in the bundle. The caller frees it.
char *sp_media_fingerprint(const SpOutput *medium);

// Appends their manifest entries to `files`, and stages those that the folder lacks.
bool sp_media_make(SpStudio *studio, const SpHero *hero, GArray *media, SpFolder *folder,
                   SpRunOptions options, json_t *files, GError **error);
