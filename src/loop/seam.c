#include "loop/seam.h"

#include <stdlib.h>

#include "frame/change.h"

enum { CHANGES_EACH_SIDE = 3, SLACK_LEVELS = 8 };

typedef struct {
    SpSink encoder;
    SpLoop loop;
    int index; // of the next frame
    SpPlane *first, *latest;
    GPtrArray *changes; // change maps; the wrap's comes last
    double *seam;
} Meter;

// Whether the wrap is compared with the change into this frame. In a loop of several periods, it is
// also compared with the end of the first, where the shader may have a jump of its own.
static bool is_beside_wrap(const SpLoop *loop, int index)
{
    return index <= CHANGES_EACH_SIDE || index >= loop->frames - CHANGES_EACH_SIDE ||
           (loop->periods > 1 && abs(index - loop->frames / loop->periods) <= 1);
}

static bool meter_write(SpSink *encoder, const SpPicture *picture, G_GNUC_UNUSED GError **error)
{
    Meter *self = (Meter *)encoder;
    int index = self->index++;
    if (!is_beside_wrap(&self->loop, index) && !is_beside_wrap(&self->loop, index + 1))
        return true;
    SpSize size = picture->size_px;
    SpPlane *pixels = sp_plane_new(SP_PLANE_RGBA8, (SpRect){0, 0, size.width, size.height});
    sp_picture_read(picture, 0, size.height, 4, pixels->data);
    if (index == 0)
        self->first = sp_plane_ref(pixels);
    else if (is_beside_wrap(&self->loop, index))
        g_ptr_array_add(self->changes, sp_change_between(self->latest, pixels));
    sp_plane_unref(self->latest);
    self->latest = pixels;
    return true;
}

// How far one change stands out from all the others, in its worst block.
static double abruptness(const GPtrArray *changes, guint index)
{
    g_autofree SpPlane **others = g_memdup2(changes->pdata, changes->len * sizeof *others);
    others[index] = others[changes->len - 1];
    return sp_change_outlier(changes->pdata[index], others, (int)changes->len - 1, SLACK_LEVELS)
        .ratio;
}

static bool meter_finish(SpSink *encoder, G_GNUC_UNUSED GError **error)
{
    Meter *self = (Meter *)encoder;
    SpPlane *wrap = sp_change_between(self->latest, self->first);
    g_ptr_array_add(self->changes, wrap);
    // Where things twinkle, every change stands out somewhere, and the wrap may too.
    double usual_abruptness = 1, usual_mean = 0.25;
    for (guint i = 0; i + 1 < self->changes->len; i++) {
        double abrupt = abruptness(self->changes, i),
               mean = sp_change_mean(self->changes->pdata[i]);
        usual_abruptness = MAX(usual_abruptness, abrupt);
        usual_mean = MAX(usual_mean, mean);
    }
    double in_a_block = abruptness(self->changes, self->changes->len - 1) / usual_abruptness;
    double overall = sp_change_mean(wrap) / usual_mean;
    *self->seam = MAX(in_a_block, overall);
    return true;
}

static void meter_free(SpSink *encoder)
{
    Meter *self = (Meter *)encoder;
    sp_plane_unref(self->first);
    sp_plane_unref(self->latest);
    g_ptr_array_unref(self->changes);
    g_free(self);
}

SpSink *sp_seam_meter_new(const SpLoop *loop, double *seam)
{
    Meter *self = g_new(Meter, 1);
    *self = (Meter){.encoder = {meter_write, meter_finish, meter_free},
                    .loop = *loop,
                    .changes = g_ptr_array_new_with_free_func((GDestroyNotify)sp_plane_unref)};
    self->seam = seam;
    return &self->encoder;
}
