// A bundle's scripts, each in one file without comments. The caller frees the texts.
#pragma once

#include "run/studio.h"
#include "web/hero.h"

// The same for every hero.
char *sp_script_video(void);

// The WebGL module, for a hero of a built-in look.
char *sp_script_live(SpStudio *studio, const SpHero *hero, const char *id);
