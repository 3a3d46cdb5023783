#include "web/sharing.h"

#include "frame/resize.h"
#include "render/frame.h"

// 42 dB, which is about a video's own error.
static const double most_squared_error = 4;

static bool can_share(const SpOutput *medium)
{
    const SpJob *job = &medium->job;
    return medium->shape == SP_SHAPE_ANIMATION && job->look->shader && !job->card &&
           job->finish.type == &sp_pixels_finish;
}

// The job of the same medium at twice the pixel ratio, if the bundle has one. A theme's and cut's
// variants stand together, in rising order of ratio.
static const SpJob *find_double(const GArray *media, guint index)
{
    const SpOutput *small = sp_output_at(media, index);
    SpSize size = sp_job_size_px(&small->job);
    for (guint i = index + 1; i < media->len; i++) {
        const SpOutput *earlier = sp_output_at(media, i - 1), *other = sp_output_at(media, i);
        if (other->item != earlier->item && other->job.dpr <= earlier->job.dpr)
            break;
        SpSize large = sp_job_size_px(&other->job);
        if (other->format == small->format && !g_strcmp0(other->job.codec, small->job.codec) &&
            large.width == 2 * size.width && large.height == 2 * size.height)
            return &other->job;
    }
    return NULL;
}

static SpPlane *shade(SpRenderer *renderer, const SpJob *job, int index, GError **error)
{
    SpLoop straight = {.frames = sp_job_frames(job)};
    SpFrame frame = {job, &straight, index, .bottom_px = sp_job_size_px(job).height};
    return sp_frame_shade(renderer, &frame, error);
}

static bool are_close(const SpPlane *a, const SpPlane *b)
{
    size_t count = a->stride * a->rect.height;
    uint64_t squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (uint32_t)((a->data[i] - b->data[i]) * (a->data[i] - b->data[i]));
    return (double)squares <= most_squared_error * 3 * (double)count / 4;
}

// Compares the first frame and one from the middle. Anything sized in pixels makes them differ.
static bool compare(SpRenderer *renderer, const SpJob *small, const SpJob *large, bool *is_same,
                    GError **error)
{
    const SpSource *source = sp_renderer_source(renderer, error);
    if (!source)
        return false;
    // Feedback could drift apart at any time.
    *is_same = !source->has_feedback;
    for (int i = 0; *is_same && i < 2; i++) {
        int index = i * sp_job_frames(small) / 2;
        g_autoptr(SpPlane) own = shade(renderer, small, index, error);
        g_autoptr(SpPlane) fine = own ? shade(renderer, large, index, error) : NULL;
        if (!fine)
            return false;
        g_autoptr(SpPlane) halved = sp_plane_halve(fine);
        *is_same = are_close(own, halved);
    }
    return true;
}

GArray *sp_media_share(SpRenderer *renderer, const GArray *media, GError **error)
{
    g_autoptr(GArray) shared = g_array_new(false, false, sizeof(SpOutput));
    g_array_append_vals(shared, media->data, media->len);
    int compared_item = -1;
    bool is_same = false;
    for (guint i = 0; i < media->len; i++) {
        SpOutput *medium = sp_output_at(shared, i);
        const SpJob *large = can_share(medium) ? find_double(media, i) : NULL;
        if (!large)
            continue;
        if (medium->item != compared_item &&
            !compare(renderer, &medium->job, large, &is_same, error))
            return NULL;
        compared_item = medium->item;
        if (is_same) {
            medium->job = *large;
            medium->job.finish = sp_finish_resolve(&sp_half_finish, large->finish.params);
        }
    }
    return g_steal_pointer(&shared);
}
