// The buffers as they are at any time. With feedback, that is after every frame from time 0 on.
// A few earlier results are kept, so that two runs of rising times, or one of falling times, do not
// start again for each frame.
#pragma once

#include "gl/shader/buffers.h"

enum { SP_MAX_FEEDBACK_FRAMES = 100000 };

typedef struct SpHistory SpHistory;

SpHistory *sp_history_new(SpBuffers *buffers);
void sp_history_free(SpHistory *history);

// The result lasts until the next call.
const SpBufferSet *sp_history_seek(SpHistory *history, const SpShot *shot, GError **error);

// Whether two shots are of one scene, whichever part of it they take.
bool sp_shots_share_scene(const SpShot *a, const SpShot *b);
