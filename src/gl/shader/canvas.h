// A page's canvas may have more or fewer pixels than the screen, and its triangles end at its edge.
// These carry a shot over to such a canvas, and bring its picture back.
#pragma once

#include "gl/source.h"
#include "glsl/plan.h"

// The shot with the size and DPR that the shader sees.
bool sp_canvas_shot(const SpShader *shader, const SpShot *shot, SpShot *canvas, GError **error);

// A browser averages a canvas that has twice the screen's pixels each way. For such a canvas this
// gives a shot of all its pixels, whose plane sp_plane_halve() brings to `shot->rect`. Any other
// shot comes back as it is.
SpShot sp_canvas_refine(const SpShader *shader, const SpShot *shot);

// Gives a sample beyond the frame's edge, such as the centre of an ink's last cell, the colour of
// the nearest one inside.
void sp_canvas_extend_edges(SpPlane *plane, const SpShot *shot);
