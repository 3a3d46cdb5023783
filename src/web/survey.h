// Looks at every frame of a hero's loops, before anything is encoded.
#pragma once

#include "run/studio.h"
#include "web/hero.h"

// Each theme and cut is looked at once, at its lowest pixel ratio. The answers are arrays with an
// item for each: the manifest's "checks", and the CSS gradients that stand in for the posters.
typedef struct {
    json_t *checks, *gradients;
} SpSurvey;

typedef void SpOnProgress(double done, double total);

// A loop that breaks the flash rule is a failed check, unless the hero allows it. `on_progress`,
// which may be NULL, counts the frames of each loop in turn.
bool sp_survey_run(SpStudio *studio, const SpHero *hero, SpOnProgress *on_progress,
                   SpSurvey *survey, GError **error);
void sp_survey_clear(SpSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpSurvey, sp_survey_clear)
