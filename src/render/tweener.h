// Draws the frames of a smooth look's lossy video while shading only every third. Those between
// are blends, unless the picture moves too quickly for that. A frame never depends on which others
// were asked for.
#pragma once

#include "render/frame.h"

bool sp_tweener_suits(const SpFrame *frame);

SpTweener *sp_tweener_new(void);
void sp_tweener_free(SpTweener *tweener);

// For frames of one job and loop. They are cheapest in order.
SpPlane *sp_tweener_shade(SpTweener *tweener, SpRenderer *renderer, const SpFrame *frame,
                          GError **error);
