// The text of a bundle: its snippet, style sheet, preview and component.
#pragma once

#include "web/audit.h"

typedef struct SpMarkup SpMarkup;

// `id` sets this hero apart from others on a page. `media` are the manifest's entries, in the
// order of sp_media_plan(). The hero outlives the markup.
SpMarkup *sp_markup_new(const SpHero *hero, const char *id, const SpAudit *audit,
                        const json_t *media);
void sp_markup_free(SpMarkup *markup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpMarkup, sp_markup_free)

// The caller frees each text.
char *sp_markup_snippet(const SpMarkup *markup, bool is_live);
char *sp_markup_style(const SpMarkup *markup);
char *sp_markup_preview(const SpMarkup *markup);
char *sp_markup_component(const SpMarkup *markup);
