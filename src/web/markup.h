// A bundle's snippets, preview and component. They name no poster or loop, so they stay the same
// when the art changes. The caller frees each text.
#pragma once

#include "web/hero.h"

char *sp_markup_snippet(const SpHero *hero, bool is_live);
char *sp_markup_preview(const SpHero *hero);
char *sp_markup_component(const SpHero *hero);
