// The texts of a bundle, which users may edit: making them, and knowing them again.
#pragma once

#include "web/media.h"

// The path of every text that a bundle's folder can hold. The caller frees them.
GStrv sp_texts_paths(const SpHero *hero);

// Stages the texts that are known before anything is drawn, the component among them. Appends their
// manifest entries to `files`. An edited text stays if the run has nothing new to put in it.
bool sp_texts_stage_early(const SpHero *hero, const char *version, SpFolder *folder, bool force,
                          json_t *files, GError **error);

// The same for those that name the media.
bool sp_texts_stage_late(const SpHero *hero, const char *version, const SpAudit *audit,
                         const SpMedia *media, SpFolder *folder, bool force, json_t *files,
                         GError **error);

// Whether the edited text called `name`, which may be NULL, still belongs to this bundle.
bool sp_text_still_fits(const SpHero *hero, const char *version, const char *name,
                        const char *text);

// The manifest is served with the files, so it has the component's name but not its path.
json_t *sp_component_name(const SpHero *hero);

#define SP_STYLE_NAME "hero.css"
#define SP_SNIPPET_NAME "hero.html"
