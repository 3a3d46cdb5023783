#include "run/pass.h"

#include <string.h>

#include "run/frame.h"
#include "run/seam.h"

enum {
    BANDED_FROM_PX = 3840 * 2400,
    BAND_PX = 2 << 20,
    // An open video encoder holds many frames, so few of them share a pass.
    MOST_OPEN_PX = 3 * 1920 * 1080,
    MOST_OPEN_FILES = 8,
};

// An encoder, shared by the pass and by the tasks that feed it.
typedef struct {
    SpEncoder *encoder;
} Feed;

typedef struct {
    SpTask task;
    Feed *feed;
    SpFrame frame;
    const SpScreen *screen;
    SpPlane *shaded;
    bool is_last;
} FeedTask;

typedef struct {
    SpPress *press;
    const SpOrder *orders;
    size_t count;
    Feed **feeds; // one for each order, then the seam meter's; NULL between files
    int first, end, height_px, band_rows;
} Pass;

static Feed *feed_new(SpEncoder *encoder)
{
    Feed *feed = g_atomic_rc_box_new(Feed);
    feed->encoder = encoder;
    return feed;
}

static void feed_clear(void *feed)
{
    sp_encoder_free(((Feed *)feed)->encoder);
}

static void feed_unref(Feed *feed)
{
    g_atomic_rc_box_release_full(feed, feed_clear);
}

static bool task_run(SpTask *task, GError **error)
{
    FeedTask *self = (FeedTask *)task;
    SpEncoder *encoder = self->feed->encoder;
    g_auto(SpPicture) picture = sp_frame_finish(&self->frame, self->screen, self->shaded);
    return encoder->write(encoder, &picture, error) &&
           (!self->is_last || encoder->finish(encoder, error));
}

static void task_free(SpTask *task)
{
    FeedTask *self = (FeedTask *)task;
    feed_unref(self->feed);
    sp_plane_unref(self->shaded);
    g_free(self);
}

static double area_px(const SpOutput *output)
{
    SpSize size = sp_job_picture_size(&output->job);
    return (double)size.width * size.height;
}

static bool is_banded(const SpOutput *output)
{
    return output->format->takes_bands && output->shape != SP_SHAPE_ANIMATION &&
           area_px(output) > BANDED_FROM_PX;
}

static bool have_same_frames(const SpOutput *a, const SpOutput *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, a frame is shaded twice
    return b->shape == SP_SHAPE_STILL || (memcmp(&a->loop, &b->loop, sizeof a->loop) == 0 &&
                                          sp_rate_value(a->job.fps) == sp_rate_value(b->job.fps));
}

size_t sp_pass_gather(const SpOrder *orders, size_t count)
{
    const SpOutput *lead = orders[0].output;
    double most_open = CLAMP(MOST_OPEN_PX / area_px(lead), 2, MOST_OPEN_FILES);
    for (size_t i = 0, open = 0; i < count; i++) {
        const SpOutput *output = orders[i].output;
        open += output->shape == SP_SHAPE_ANIMATION || is_banded(output);
        if (i > 0 && (!g_str_equal(orders[i].scene, orders[0].scene) || (double)open > most_open ||
                      !have_same_frames(lead, output) || is_banded(output) != is_banded(lead) ||
                      output->job.max_bytes > 0))
            return i;
    }
    return count;
}

static SpFrame frame_of(const Pass *self, size_t order, int index, int top_px)
{
    const SpOutput *output = self->orders[order].output;
    return (SpFrame){&output->job, &output->loop, index, top_px,
                     MIN(top_px + self->band_rows, self->height_px)};
}

static bool submit(Pass *self, size_t slot, SpFrame frame, SpPlane *shaded, bool is_last,
                   GError **error)
{
    const SpOutput *output = slot < self->count ? self->orders[slot].output : NULL;
    Feed *feed = self->feeds[slot];
    FeedTask *task = g_new(FeedTask, 1);
    *task = (FeedTask){
        // The stills in a pipe are separate files that must still come in order.
        .task = {output && output->is_stream ? (const void *)output : feed,
                 shaded->stride * shaded->rect.height, task_run, task_free},
        .feed = g_atomic_rc_box_acquire(feed),
        .frame = frame,
        .screen = sp_studio_screen(self->press->studio, frame.job),
        .shaded = sp_plane_ref(shaded),
        .is_last = is_last,
    };
    if (is_last)
        g_clear_pointer(&self->feeds[slot], feed_unref);
    return sp_crew_submit(self->press->crew, &task->task, error);
}

static bool feed_order(Pass *self, size_t slot, SpFrame frame, SpPlane *shaded, GError **error)
{
    const SpOrder *order = &self->orders[slot];
    if (!self->feeds[slot])
        self->feeds[slot] = feed_new(sp_order_open(order, frame.index));
    bool ends_range = frame.index == order->end - 1;
    bool ends_file = frame.bottom_px == self->height_px &&
                     (ends_range || order->output->shape != SP_SHAPE_ANIMATION);
    if (!submit(self, slot, frame, shaded, ends_file, error))
        return false;
    if (slot == 0 && self->feeds[self->count] &&
        !submit(self, self->count, frame, shaded, ends_range, error))
        return false;

    SpPress *press = self->press;
    press->done += (double)(frame.bottom_px - frame.top_px) / self->height_px;
    if (press->on_progress)
        press->on_progress(press->done, press->total);
    return true;
}

static bool have_same_paint(const SpFrame *a, const SpFrame *b)
{
    SpShot first = sp_frame_shot(a), second = sp_frame_shot(b);
    return first.is_recolored == second.is_recolored && first.colors.count == second.colors.count &&
           memcmp(first.colors.colors, second.colors.colors,
                  first.colors.count * sizeof(SpColor)) == 0;
}

static bool make_band(Pass *self, int index, int top_px, GError **error)
{
    g_autoptr(SpPlane) shaded = NULL;
    SpFrame painted = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (!sp_order_needs(&self->orders[i], index))
            continue;
        SpFrame frame = frame_of(self, i, index, top_px);
        if (!shaded || !have_same_paint(&painted, &frame)) {
            sp_plane_unref(shaded);
            shaded = sp_frame_shade(self->press->studio, &frame, error);
            painted = frame;
        }
        if (shaded && self->count == 1 && frame.bottom_px == self->height_px &&
            sp_order_needs(&self->orders[0], index + 1)) {
            SpFrame next = frame_of(self, 0, index + 1, 0);
            sp_frame_prepare(self->press->studio, &next);
        }
        if (!shaded || !feed_order(self, i, frame, shaded, error))
            return false;
    }
    return true;
}

// A native loop is seamless by construction, and measuring would slow the fast path.
static bool wants_seam(const SpOrder *order)
{
    const SpLoop *loop = &order->output->loop;
    return loop->method != SP_METHOD_NONE && loop->method != SP_METHOD_NATIVE &&
           order->end - order->first == loop->frames && !order->is_fresh &&
           !is_banded(order->output);
}

bool sp_pass_run(SpPress *press, const SpOrder *orders, size_t count, GError **error)
{
    SpSize size = sp_job_picture_size(&orders[0].output->job);
    g_autofree Feed **feeds = g_new0(Feed *, count + 1);
    Pass self = {press, orders, count, feeds, G_MAXINT, 0, size.height, size.height};
    if (is_banded(orders[0].output))
        self.band_rows = sp_divide_up(BAND_PX / size.width, 64) * 64;
    for (size_t i = 0; i < count; i++) {
        self.first = MIN(self.first, orders[i].first);
        self.end = MAX(self.end, orders[i].end);
    }
    if (wants_seam(&orders[0]))
        feeds[count] =
            feed_new(sp_seam_meter_new(&orders[0].output->loop, &orders[0].output->seam));

    bool ok = true;
    for (int index = self.first; ok && index < self.end; index++)
        for (int top_px = 0; ok && top_px < size.height; top_px += self.band_rows)
            ok = make_band(&self, index, top_px, error);
    for (size_t i = 0; i <= count; i++)
        g_clear_pointer(&feeds[i], feed_unref);
    return ok;
}
