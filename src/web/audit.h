// Measures every frame of a hero's loops as they are rendered: flashes, the contrast behind text,
// and the colours of the poster.
#pragma once

#include "frame/sink.h"
#include "job/timeline.h"
#include "web/hero.h"

// Each theme and cut is measured once, at its lowest pixel ratio. The answers are arrays with an
// item for each: the manifest's "checks", and the CSS gradients that stand in for the posters.
typedef struct {
    json_t *checks, *gradients;
} SpAudit;

SpAudit sp_audit_start(void);
void sp_audit_clear(SpAudit *audit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpAudit, sp_audit_clear)

// A sink for a variant's loop. It adds an item to both arrays now, and fills them in when it has
// all frames. A loop that breaks the flash rule is a failed check, unless the hero allows it.
SpSink *sp_audit_open(SpAudit *audit, const SpHero *hero, const SpVariant *variant,
                      const SpLoop *loop);
