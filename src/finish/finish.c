#include "finish/finish.h"

#include "finish/wash.h"
#include "frame/enlarge.h"

#define NAME(name, type) name,
#define TYPE(name, type) &(type),
const char *const sp_finish_names[] = {"none", SP_NAMED_FINISHES(NAME) NULL};
const SpFinishType *const sp_finish_types[] = {NULL, SP_NAMED_FINISHES(TYPE)};

// A smooth look stays on its coarse grid, and is enlarged when an encoder reads it.
static void resolve_smooth(SpFinish *finish)
{
    finish->margin = SP_ENLARGE_MARGIN;
    finish->blank.kind = SP_PICTURE_SMOOTH;
    finish->blank.step_px = finish->shading_step_px;
    finish->blank.grain = finish->params.grain;
}

const SpFinishType sp_pixels_finish = {0}, sp_smooth_finish = {.resolve = resolve_smooth};

SpFinish sp_finish_resolve(const SpFinishType *type, SpFinishParams params)
{
    SpFinish finish = {
        .type = type,
        .params = params,
        .shading_step_px = params.grid_step_px,
        .pixel_px = 1,
        .blank = {.kind = SP_PICTURE_PIXELS, .size_px = params.size_px, .step_px = 1},
    };
    if (type->resolve)
        type->resolve(&finish);
    return finish;
}

SpPicture sp_finish_blank(const SpFinish *finish)
{
    if (finish->params.has_card)
        return sp_picture_as_pixels(finish->blank);
    return finish->params.has_wash ? sp_wash_blank(finish->blank) : finish->blank;
}

SpRect sp_finish_squares(const SpFinish *finish, int step_px, int top_px, int bottom_px)
{
    int top = top_px * finish->pixel_px / step_px;
    return (SpRect){0, top, sp_divide_up(finish->params.size_px.width, step_px),
                    sp_divide_up(bottom_px * finish->pixel_px, step_px) - top};
}

void sp_finish_apply(const SpFinish *finish, SpPlane *shaded, SpPicture *picture)
{
    const SpFinishType *type = finish->type;
    picture->plane = type->apply ? type->apply(finish, shaded, picture) : sp_plane_ref(shaded);
    if (finish->params.has_wash)
        sp_wash_apply(picture);
}
