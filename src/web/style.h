// A bundle's style sheet. It alone names the posters and loops, so the snippet never has to change.
#pragma once

#include "web/media.h"

// `version` tells this request from others. The caller frees the text.
char *sp_style_sheet(const SpHero *hero, const char *version, const SpAudit *audit,
                     const SpMedia *media);
