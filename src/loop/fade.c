#include "loop/fade.h"

#include <math.h>
#include <stdlib.h>

#include "frame/measure.h"
#include "loop/wipe.h"
#include "loop/wrap.h"

enum { LONGEST_FRAMES = 240 }; // bounds the memory of the search

// A quicker fade reads as a cut, however lively the picture.
static const double shortest_s = 0.4;
// The longest that a region shows both layers, in seconds and as a share of the loop. The inks of
// a dither pattern are scrambled while it dissolves, so that must be over sooner.
static const double longest_turn_s = 1.4, longest_dissolve_s = 0.5, longest_turn_share = 0.2;
// A change up to this many times the animation's own does not stand out.
static const double unnoticed = 1.2;

// Frames are numbered back from the wrap: 0 is the first frame, and 1 the last.
typedef struct {
    SpProbe *probe;
    int count;
    SpPlane *outgoing[LONGEST_FRAMES + 2];
    SpPlane *incoming[2][LONGEST_FRAMES + 2]; // by holds_at_zero; drawn when first needed
    double changes[LONGEST_FRAMES + 2];       // the animation's own, into each frame
    double usual_change;
    int block_side;
    int fewest_frames;
} Search;

static void search_clear(Search *self)
{
    for (int i = 0; i <= self->count; i++) {
        sp_plane_unref(self->outgoing[i]);
        sp_plane_unref(self->incoming[false][i]);
        sp_plane_unref(self->incoming[true][i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

// Takes `blocks`, and gives its distance from the one before.
static double change_to(SpPlane **previous, SpPlane *blocks)
{
    g_autoptr(SpPlane) before = *previous;
    *previous = blocks;
    return before ? sp_blocks_distance(before, blocks) : 0;
}

static void measure_changes(Search *self)
{
    g_autoptr(SpPlane) previous = NULL;
    for (int back = self->count; back >= 1; back--)
        self->changes[back] =
            change_to(&previous, sp_probe_blocks(self->outgoing[back], self->block_side));
    // Not the largest: one flash would excuse a fade that shows everywhere else.
    g_autofree double *sorted = g_memdup2(self->changes + 1, (self->count - 1) * sizeof *sorted);
    qsort(sorted, self->count - 1, sizeof *sorted, sp_compare_doubles);
    self->usual_change = sorted[lround(0.9 * (self->count - 2))];
}

static SpPlane *incoming(Search *self, const SpLoop *loop, int back)
{
    SpPlane **plane = &self->incoming[loop->holds_at_zero][back];
    if (!*plane) {
        SpMoment moment = sp_timeline_incoming(self->probe->job, loop, loop->frames - back);
        *plane = sp_probe_draw(self->probe, moment, SP_PROBE_FAIR);
    }
    return *plane;
}

// Makes a long fade a wipe.
static void plan_wipe(Search *self, SpLoop *loop)
{
    enum { MOMENTS = 24 };
    const SpJob *job = self->probe->job;
    double turn_s = loop->method == SP_METHOD_DISSOLVE ? longest_dissolve_s : longest_turn_s;
    double turn = MAX(MIN(turn_s * sp_rate_value(job->fps), longest_turn_share * loop->frames),
                      self->fewest_frames);
    loop->wipe = (SpWipe){0};
    if (loop->fade_frames < 1.25 * turn || !job->look->shader)
        return;
    SpGaps gaps[MOMENTS] = {0};
    for (int i = 0; i < MOMENTS; i++) {
        int back = 1 + (int)(loop->fade_frames * (MOMENTS - i - 0.5) / MOMENTS);
        if (back <= self->count)
            gaps[i] = sp_gaps_between(self->outgoing[back], incoming(self, loop, back));
    }
    loop->wipe = sp_wipe_plan(sp_job_size_px(job), turn / loop->fade_frames, gaps, MOMENTS);
}

// How far the fade's worst change stands out from the animation's own.
static double roughness(Search *self, const SpLoop *loop)
{
    int step_px = sp_probe_step_px(self->probe->job, SP_PROBE_FAIR);
    g_autoptr(SpPlane) previous =
        sp_probe_blocks(self->outgoing[loop->fade_frames + 1], self->block_side);
    double worst = 0;
    for (int back = loop->fade_frames; back >= 0; back--) {
        SpFade fade = sp_timeline_fade(loop, loop->frames - back, step_px);
        fade.cells = fade.cells ? &(SpCells){0, 0, 1} : NULL;
        g_autoptr(SpPlane) mixed =
            sp_plane_fade(self->outgoing[MAX(back, 1)], incoming(self, loop, back), fade);
        double change = change_to(&previous, sp_probe_blocks(mixed, self->block_side));
        worst = MAX(worst, change / (MAX(self->usual_change, self->changes[back]) + 1e-4));
    }
    return worst;
}

// Lengthens the fade until it goes unnoticed, and gives its roughness.
static double fit_length(Search *self, SpLoop *loop)
{
    const SpJob *job = self->probe->job;
    if (job->fade_s > 0) {
        loop->fade_frames =
            CLAMP((int)lround(job->fade_s * sp_rate_value(job->fps)), 1, loop->frames - 1);
        plan_wipe(self, loop);
        return 0;
    }
    int longest = self->count - 1;
    double frames = self->fewest_frames, least = INFINITY;
    for (SpLoop tried = *loop; tried.fade_frames < longest && least > unnoticed;) {
        tried.fade_frames = MIN((int)frames, longest);
        plan_wipe(self, &tried);
        double rough = roughness(self, &tried);
        if (rough < least) {
            least = rough;
            *loop = tried;
        }
        frames = ceil(frames * CLAMP(rough / unnoticed, 1.2, 2));
    }
    return least;
}

// Whether the picture jumps as time passes 0, as it does when a shader takes sqrt(time).
static bool breaks_at_zero(Search *self, const SpLoop *loop)
{
    const SpJob *job = self->probe->job;
    g_autoptr(SpPlane) previous = NULL;
    SpMoment around[4];
    double changes[4];
    for (int i = 0; i < 4; i++) {
        around[i] = sp_timeline_at(job, loop, (i - 2) / sp_rate_value(job->fps));
        g_autoptr(SpPlane) plane = sp_probe_draw(self->probe, around[i], SP_PROBE_FAIR);
        changes[i] = change_to(&previous, sp_probe_blocks(plane, self->block_side));
    }
    return changes[2] > 2 * MAX(changes[1], changes[3]) + 0.01 || changes[1] < changes[3] / 8 ||
           sp_wrap_jumps(self->probe, loop, around);
}

// A picture of a few flat colours dissolves instead, on the grid of its own cells.
static void choose_method(Search *self, SpLoop *loop)
{
    const SpJob *job = self->probe->job;
    SpPalette seen = {0};
    bool is_flat = job->look->shader && !job->finish.has_inks;
    for (int back = 1; is_flat && back <= self->count; back++)
        is_flat = sp_plane_collect_colors(self->outgoing[back], &seen);
    if (!is_flat)
        return;
    g_autoptr(SpPlane) close = sp_probe_draw_closely(self->probe, sp_timeline_moment(job, loop, 0));
    if (!sp_plane_collect_colors(close, &seen))
        return;
    loop->method = SP_METHOD_DISSOLVE;
    loop->cells = sp_plane_find_cells(close);
    // The samples are too sparse for blocks to even out what the picture's blocks would.
    self->block_side = 1;
}

SpLoop sp_fade_plan(SpProbe *probe, int frames, bool has_feedback, bool has_phase)
{
    const SpJob *job = probe->job;
    SpLoop loop = {.method = SP_METHOD_CROSSFADE, .frames = frames};
    if (loop.frames < 2)
        return loop;
    g_auto(Search) self = {
        .probe = probe, .count = MIN(loop.frames, LONGEST_FRAMES + 1), .block_side = SP_BLOCK_SIDE};
    for (int back = self.count; back >= 1; back--)
        self.outgoing[back] =
            sp_probe_draw(probe, sp_timeline_moment(job, &loop, loop.frames - back), SP_PROBE_FAIR);
    choose_method(&self, &loop);
    measure_changes(&self);
    if (has_phase && roughness(&self, &loop) <= unnoticed && sp_wrap_closes(probe, &loop))
        return (SpLoop){.method = SP_METHOD_PHASE, .frames = loop.frames};

    // With feedback, a look at the loop's whole last frame would cost as much as the loop.
    int for_parts = has_feedback ? 0 : sp_wrap_fade_frames(probe, &loop);
    self.fewest_frames = MAX((int)ceil(shortest_s * sp_rate_value(job->fps)), for_parts);

    // The fade comes in from before the start, which keeps frame 0 the poster and the motion
    // flowing through the wrap. Where the shader has no such past, its first frame waits instead.
    SpLoop held = loop;
    held.holds_at_zero = true;
    bool may_pass_zero =
        job->start_s >= 0 && job->start_s < MAX(self.count / sp_rate_value(job->fps), job->fade_s);
    bool has_past = !has_feedback && !(may_pass_zero && breaks_at_zero(&self, &loop));
    double rough = has_past ? fit_length(&self, &loop) : INFINITY;
    if (rough <= unnoticed || (has_past && !may_pass_zero))
        return loop;
    // Standing still is a blemish too, so it has to be clearly the smoother.
    return fit_length(&self, &held) * 1.5 < rough ? held : loop;
}
