// Pixels at half the size that they were shaded at, so that two pixel ratios can share the shading.
#include "finish/finish.h"
#include "frame/resize.h"

static void resolve(SpFinish *finish)
{
    finish->pixel_px = 2;
    finish->blank.size_px.width /= 2;
    finish->blank.size_px.height /= 2;
}

static SpPlane *apply(G_GNUC_UNUSED const SpFinish *finish, const SpPlane *shaded,
                      G_GNUC_UNUSED const SpPicture *picture)
{
    return sp_plane_halve(shaded);
}

const SpFinishType sp_half_finish = {.resolve = resolve, .apply = apply};
