// The contents of the buffers at any time. With feedback, getting them means running every frame
// from time 0. A few earlier results are cached, so that a crossfade, which asks for two rising
// series of times, and playing in reverse do not start from 0 for each frame.
#pragma once

#include "gl/shader/buffers.h"

enum { SP_MAX_FEEDBACK_FRAMES = 100000 };

typedef struct SpHistory SpHistory;

SpHistory *sp_history_new(SpBuffers *buffers);
void sp_history_free(SpHistory *history);

// The result lasts until the next call.
const SpBufferSet *sp_history_seek(SpHistory *history, const SpShot *shot, GError **error);

// Whether two shots show the same picture, even if they take different parts of it.
bool sp_shots_share_scene(const SpShot *a, const SpShot *b);
