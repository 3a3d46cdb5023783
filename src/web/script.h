// A bundle's scripts, each joined into one file. The caller frees the texts.
#pragma once

#include "web/hero.h"

// The same for every hero.
char *sp_script_video(void);

// The WebGL module, for a hero of a built-in look.
char *sp_script_live(const SpHero *hero, const char *id);
