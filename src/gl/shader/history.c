#include "gl/shader/history.h"

#include <string.h>

#include "base/error.h"
#include "gl/watchdog.h"

enum {
    FEWEST_STATES = 3,
    MOST_STATES = 12,
    MEMORY_BYTES = 256 << 20, // for the states beyond the fewest
    LONGEST_STRIDE = 8,       // in frames; going back further is a jump, not playing in reverse
    UNUSED = -2,
    BEFORE_START = -1,
};

typedef struct {
    SpBufferSet set;
    int frame;   // the last one run
    SpShot shot; // that it was run for
    guint64 last_use;
} State;

struct SpHistory {
    SpBuffers *buffers;
    SpSize size_px; // and the ratio, of the frame that the buffers are sized for
    double dpr;
    State states[MOST_STATES];
    int state_count, last_frame;
    guint64 uses;
};

SpHistory *sp_history_new(SpBuffers *buffers)
{
    SpHistory *history = g_new0(SpHistory, 1);
    history->buffers = buffers;
    return history;
}

static void forget(SpHistory *history)
{
    for (int i = 0; i < MOST_STATES; i++) {
        sp_buffer_set_clear(&history->states[i].set);
        history->states[i] = (State){.frame = UNUSED};
    }
    history->size_px = (SpSize){0};
}

void sp_history_free(SpHistory *history)
{
    forget(history);
    g_free(history);
}

bool sp_shots_share_scene(const SpShot *a, const SpShot *b)
{
    const SpMoment *m = &a->moment, *n = &b->moment;
    return m->time_s == n->time_s && m->phase == n->phase && m->has_pointer == n->has_pointer &&
           m->pointer.x == n->pointer.x && m->pointer.y == n->pointer.y &&
           a->size_px.width == b->size_px.width && a->size_px.height == b->size_px.height &&
           a->dpr == b->dpr && sp_rate_value(a->fps) == sp_rate_value(b->fps) &&
           a->seed == b->seed && a->colors.count == b->colors.count &&
           memcmp(a->colors.colors, b->colors.colors, sizeof(SpColor) * a->colors.count) == 0;
}

static bool buffers_read(const SpHistory *history, SpAutomatic kind)
{
    const GPtrArray *programs = history->buffers->programs;
    return sp_programs_read(programs, programs->len - 1, kind);
}

// The shot that a frame's buffers are drawn for. Values that they do not read are zeroed, so that
// changing one does not discard the cached states.
static SpShot shot_at(const SpHistory *history, const SpShot *shot, int frame)
{
    SpShot earlier = *shot;
    if (history->buffers->has_feedback) {
        double time_s = frame / sp_rate_value(shot->fps);
        if (shot->moment_at)
            earlier.moment = shot->moment_at(shot->timeline, time_s);
        earlier.moment.time_s = time_s;
    }
    if (!buffers_read(history, SP_AUTO_PHASE))
        earlier.moment.phase = 0;
    if (!buffers_read(history, SP_AUTO_COLORS))
        earlier.colors.count = 0;
    return earlier;
}

static bool resize(SpHistory *history, const SpShot *shot, GError **error)
{
    if (shot->size_px.width == history->size_px.width &&
        shot->size_px.height == history->size_px.height && shot->dpr == history->dpr)
        return true;
    forget(history);
    size_t set_bytes;
    if (!sp_buffers_resize(history->buffers, shot, &set_bytes, error))
        return false;
    history->size_px = shot->size_px;
    history->dpr = shot->dpr;
    history->state_count = history->buffers->has_feedback
                               ? (int)CLAMP(MEMORY_BYTES / set_bytes, FEWEST_STATES, MOST_STATES)
                               : 1;
    return true;
}

// The latest state that leads to `frame`, or NULL.
static State *find_start(SpHistory *history, const SpShot *shot, int frame)
{
    State *start = NULL;
    for (State *state = history->states; state < history->states + history->state_count; state++) {
        if (state->frame < 0)
            continue;
        SpShot expected = shot_at(history, shot, state->frame);
        if (!sp_shots_share_scene(&state->shot, &expected))
            state->frame = UNUSED;
        else if (state->frame <= frame && (!start || state->frame > start->frame))
            start = state;
    }
    return start;
}

// A state to overwrite: an unused one, or else the least recently used of those after `frame`.
static State *find_spare(SpHistory *history, int frame)
{
    State *spare = NULL;
    for (State *state = history->states; state < history->states + history->state_count; state++) {
        if (state->frame == UNUSED)
            return state;
        if (state->frame > frame && (!spare || state->last_use < spare->last_use))
            spare = state;
    }
    return spare;
}

static bool copy_state(SpHistory *history, State *to, const State *from, GError **error)
{
    to->frame = from ? from->frame : BEFORE_START;
    return sp_buffers_fill(history->buffers, &to->set, from ? &from->set : NULL, error);
}

static bool advance(SpHistory *history, State *state, const SpShot *shot, int frame, GError **error)
{
    state->last_use = ++history->uses;
    while (state->frame < frame) {
        // The time limit is for one frame, so frames must not pile up in the driver's queue.
        glFinish();
        sp_watchdog_restart(SP_DRIVER_DRAWS);
        state->shot = shot_at(history, shot, ++state->frame);
        if (!sp_buffers_draw(history->buffers, &state->set, &state->shot, error))
            return false;
    }
    return true;
}

// When playing in reverse, a copy of the state is kept at half of the remaining distance, again and
// again. The earlier frames that are asked for next can then start from those copies.
static State *seek(SpHistory *history, const SpShot *shot, int frame, GError **error)
{
    bool is_reversing =
        frame < history->last_frame && history->last_frame - frame <= LONGEST_STRIDE;
    history->last_frame = frame;
    State *state = find_start(history, shot, frame);
    if (!state) {
        state = find_spare(history, frame);
        if (!copy_state(history, state, NULL, error))
            return NULL;
    }
    do {
        int distance = frame - state->frame;
        bool is_worth_keeping = is_reversing && distance > 1 && state->frame >= 0;
        State *spare = is_worth_keeping ? find_spare(history, frame) : NULL;
        if (spare && !copy_state(history, spare, state, error))
            return NULL;
        state = spare ? spare : state;
        if (!advance(history, state, shot, state->frame + (distance + 1) / 2, error))
            return NULL;
    } while (state->frame < frame);
    return state;
}

const SpBufferSet *sp_history_seek(SpHistory *history, const SpShot *shot, GError **error)
{
    double frame = history->buffers->has_feedback ? MAX(sp_shot_frame(shot), 0) : 0;
    if (frame > SP_MAX_FEEDBACK_FRAMES) {
        sp_fail_input(
            error,
            "a shader with feedback runs every frame from time 0 on, and %g s is past the "
            "limit of %d frames; use an earlier --time",
            shot->moment.time_s, SP_MAX_FEEDBACK_FRAMES);
        return NULL;
    }
    State *state = resize(history, shot, error) ? seek(history, shot, (int)frame, error) : NULL;
    if (!state)
        forget(history);
    return state ? &state->set : NULL;
}
