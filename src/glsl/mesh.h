// The triangles that a user's vertex shader runs over, as a preset's "geometry" file gives them.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *name;
    int size;       // numbers a vertex
    float *values;  // vertex by vertex
    char *scale[4]; // a formula that multiplies each of the numbers, or NULL
} SpAttribute;

typedef struct {
    GArray *attributes; // of SpAttribute
    GArray *indices;    // of uint32_t, three to a triangle; each is below `vertex_count`
    size_t vertex_count;
} SpMesh;

// `name` is for messages.
SpMesh *sp_mesh_parse(const char *text, const char *name, GError **error);
void sp_mesh_free(SpMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpMesh, sp_mesh_free)

// NULL if it has none of that name.
const SpAttribute *sp_mesh_attribute(const SpMesh *mesh, const char *name);
