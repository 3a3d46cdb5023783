// Feeds a user's vertex shader: a preset's mesh, or else a quad that fills the frame.
#pragma once

#include "gl/draw.h"
#include "gl/source.h"
#include "glsl/mesh.h"

typedef struct SpGeometry SpGeometry;

// `mesh` is NULL for the quad, and outlives the result. `name` is for messages.
SpGeometry *sp_geometry_new(GLuint program, const SpMesh *mesh, const char *name, GError **error);
void sp_geometry_free(SpGeometry *geometry);

// Runs the current program over it.
bool sp_geometry_draw(const SpGeometry *geometry, const SpShot *shot, GError **error);
