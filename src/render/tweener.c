#include "render/tweener.h"

#include "frame/tween.h"

// A spacing of 4 beats against the groups of three frames in H.264, and moves less evenly.
enum { SPACING = 3, KEPT = 3 };

// The latest anchors: frames whose index is a multiple of SPACING. Anchor n is in slot n % KEPT.
struct SpTweener {
    SpPlane *planes[KEPT];
    int numbers[KEPT];
    int judged; // the last of the three anchors that `is_steady` is about
    bool is_steady;
};

bool sp_tweener_suits(const SpFrame *frame)
{
    const SpJob *job = frame->job;
    // A melt or a pointer could go and come back between two anchors.
    return frame->is_lossy && job->look->kind == SP_LOOK_SMOOTH && !job->look->is_sharp &&
           !job->finish.has_inks && !job->melt && !job->pointer;
}

SpTweener *sp_tweener_new(void)
{
    return g_new0(SpTweener, 1);
}

void sp_tweener_free(SpTweener *tweener)
{
    for (int i = 0; tweener && i < KEPT; i++)
        sp_plane_unref(tweener->planes[i]);
    g_free(tweener);
}

static SpPlane *anchor(SpTweener *self, SpRenderer *renderer, SpFrame frame, int number,
                       GError **error)
{
    int slot = number % KEPT;
    if (!self->planes[slot] || self->numbers[slot] != number) {
        sp_plane_unref(self->planes[slot]);
        frame.index = number * SPACING;
        self->planes[slot] = sp_frame_shade(renderer, &frame, error);
        self->numbers[slot] = number;
    }
    return self->planes[slot];
}

SpPlane *sp_tweener_shade(SpTweener *tweener, SpRenderer *renderer, const SpFrame *frame,
                          GError **error)
{
    int before = frame->index / SPACING, step = frame->index % SPACING;
    if (step == 0) {
        SpPlane *plane = anchor(tweener, renderer, *frame, before, error);
        return plane ? sp_plane_ref(plane) : NULL;
    }
    int last = MAX(before + 1, KEPT - 1), first = last - (KEPT - 1);
    if (last * SPACING >= frame->loop->frames)
        return sp_frame_shade(renderer, frame, error);
    const SpPlane *planes[KEPT];
    for (int i = 0; i < KEPT; i++) {
        planes[i] = anchor(tweener, renderer, *frame, first + i, error);
        if (!planes[i])
            return NULL;
    }
    if (tweener->judged != last)
        tweener->is_steady = sp_tween_is_steady(planes[0], planes[1], planes[2]);
    tweener->judged = last;
    return tweener->is_steady
               ? sp_tween(planes[before - first], planes[before - first + 1], step, SPACING)
               : sp_frame_shade(renderer, frame, error);
}
