#include "gl/shader/canvas.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "gl/shader/automatic.h"

bool sp_canvas_shot(const SpShader *shader, const SpShot *shot, SpShot *canvas, GError **error)
{
    *canvas = *shot;
    if (!shader->canvas_dpr)
        return true;
    if (!sp_shot_evaluate(shot, shader->canvas_dpr, &canvas->dpr, error))
        return false;
    if (canvas->dpr < 0.01 || canvas->dpr > 100)
        return sp_fail_input(error, "canvas-dpr gives %g, and must be 0.01 to 100", canvas->dpr);
    double scale = canvas->dpr / shot->dpr;
    canvas->size_px = (SpSize){(int)CLAMP(round(shot->size_px.width * scale), 1, G_MAXINT),
                               (int)CLAMP(round(shot->size_px.height * scale), 1, G_MAXINT)};
    return true;
}

SpShot sp_canvas_refine(const SpShader *shader, const SpShot *shot)
{
    SpShot canvas, fine = *shot;
    // The frame's size decides, not the rectangle's, so that all of a frame's tiles agree.
    bool fits = MAX(shot->size_px.width, shot->size_px.height) < SP_MAX_SHOT_SIDE / 2 - 64;
    if (!shader->canvas_dpr || shot->step_px > 1 || !fits ||
        !sp_canvas_shot(shader, shot, &canvas, NULL) || canvas.dpr != 2 * shot->dpr)
        return fine;
    fine.size_px = canvas.size_px;
    fine.dpr = canvas.dpr;
    fine.jitter_px = (SpPoint){2 * shot->jitter_px.x, 2 * shot->jitter_px.y};
    fine.rect =
        (SpRect){2 * shot->rect.x, 2 * shot->rect.y, 2 * shot->rect.width, 2 * shot->rect.height};
    fine.tiles.side *= 2;
    // A canvas whose ratio is a multiple of the screen's would grow again.
    return sp_canvas_shot(shader, &fine, &canvas, NULL) && canvas.dpr == fine.dpr ? fine : *shot;
}

// The first and last of a row's or column's samples that lie inside a frame's side.
static void find_inside(int side_px, int step_px, double jitter_px, int start, int count,
                        int inside[2])
{
    inside[0] = CLAMP((int)ceil(-jitter_px / step_px - 0.5 + 1e-3), start, start + count - 1);
    inside[1] = CLAMP((int)floor((side_px - jitter_px) / step_px - 0.5 - 1e-3), inside[0],
                      start + count - 1);
}

void sp_canvas_extend_edges(SpPlane *plane, const SpShot *shot)
{
    SpRect rect = plane->rect;
    int columns[2], rows[2];
    find_inside(shot->size_px.width, shot->step_px, shot->jitter_px.x, rect.x, rect.width, columns);
    find_inside(shot->size_px.height, shot->step_px, shot->jitter_px.y, rect.y, rect.height, rows);
    for (int y = rows[0]; y <= rows[1]; y++) {
        uint32_t *row = sp_plane_row(plane, y);
        for (int x = rect.x; x < columns[0]; x++)
            row[x - rect.x] = row[columns[0] - rect.x];
        for (int x = columns[1] + 1; x < rect.x + rect.width; x++)
            row[x - rect.x] = row[columns[1] - rect.x];
    }
    for (int y = rect.y; y < rect.y + rect.height; y++)
        if (y < rows[0] || y > rows[1])
            memcpy(sp_plane_row(plane, y), sp_plane_row(plane, CLAMP(y, rows[0], rows[1])),
                   plane->stride);
}
