// A bundle's scripts, each joined into one file. The caller frees the texts.
#pragma once

#include "web/hero.h"

// The same for every hero.
char *sp_script_player(void);

// Holds the streams of cells, for a page that is opened from the disk. `streams` has the path of
// each by its name. NULL if one cannot be read.
char *sp_script_offline(json_t *streams, GError **error);

// The WebGL module, for a hero of a built-in look. `version` tells this request from others.
char *sp_script_live(const SpHero *hero, const char *version);
