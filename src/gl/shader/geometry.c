#include "gl/shader/geometry.h"

#include "base/error.h"
#include "gl/shader/automatic.h"
#include "glsl/webgl/rewrite.h"

enum { LONGEST_NAME = 1024 };

typedef struct {
    GLuint location;
    SpAttribute attribute;
} Feed;

struct SpGeometry {
    GArray *feeds;
    const uint32_t *indices;
    GLsizei index_count;
    size_t vertex_count;
};

static const uint32_t quad_indices[] = {0, 1, 2, 2, 1, 3};

// The quad's attributes go by what their names contain. Any other name is the position.
static const struct {
    const char *pattern;
    int size;
    float *values;
} quad[] = {
    {"uv|tex|^(a_?)?st$", 2, (float[]){0, 0, 1, 0, 0, 1, 1, 1}},
    {"normal", 3, (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}},
    {"colou?r", 3, (float[]){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    {"", 2, (float[]){-1, -1, 1, -1, -1, 1, 1, 1}},
};

static SpAttribute quad_attribute(const char *name)
{
    // "aVertexPosition" has "tex" in it.
    bool is_position = g_regex_match_simple("pos|vertex$|vertexcoord", name, G_REGEX_CASELESS, 0);
    size_t i = is_position ? G_N_ELEMENTS(quad) - 1 : 0;
    g_autoptr(GString) rest = g_string_ascii_down(g_string_new(name));
    g_string_replace(rest, "vertex", "", 0);
    while (!g_regex_match_simple(quad[i].pattern, rest->str, 0, 0))
        i++;
    return (SpAttribute){.size = quad[i].size, .values = quad[i].values};
}

SpGeometry *sp_geometry_new(GLuint program, const SpMesh *mesh, const char *name, GError **error)
{
    g_autoptr(GArray) feeds = g_array_new(false, false, sizeof(Feed));
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLint i = 0; i < count; i++) {
        char compiled[LONGEST_NAME] = "";
        glGetActiveAttrib(program, (GLuint)i, sizeof compiled, NULL, &(GLint){0}, &(GLenum){0},
                          compiled);
        GLint location = glGetAttribLocation(program, compiled);
        g_autofree char *written = sp_restore_names(compiled);
        const SpAttribute *given = mesh ? sp_mesh_attribute(mesh, written) : NULL;
        if (location < 0) // gl_VertexID
            continue;
        if (mesh && !given) {
            sp_fail_input(error, "%s: the vertex shader reads %s, which the geometry lacks", name,
                          written);
            return NULL;
        }
        g_array_append_vals(feeds,
                            &(Feed){(GLuint)location, given ? *given : quad_attribute(written)}, 1);
    }
    // A shader with no attributes makes one large triangle from gl_VertexID.
    SpGeometry geometry = {g_array_ref(feeds), quad_indices, feeds->len > 0 ? 6 : 3, 4};
    if (mesh)
        geometry = (SpGeometry){feeds, (const uint32_t *)mesh->indices->data,
                                (GLsizei)mesh->indices->len, mesh->vertex_count};
    return g_memdup2(&geometry, sizeof geometry);
}

void sp_geometry_free(SpGeometry *geometry)
{
    if (geometry)
        g_array_unref(geometry->feeds);
    g_free(geometry);
}

static float *scale_values(const SpAttribute *attribute, size_t vertex_count, const SpShot *shot,
                           GError **error)
{
    double scale[4] = {1, 1, 1, 1};
    for (int i = 0; i < attribute->size; i++)
        if (attribute->scale[i] && !sp_shot_evaluate(shot, attribute->scale[i], &scale[i], error))
            return NULL;
    size_t count = vertex_count * attribute->size;
    float *values = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(attribute->values[i] * scale[i % attribute->size]);
    return values;
}

bool sp_geometry_draw(const SpGeometry *geometry, const SpShot *shot, GError **error)
{
    const Feed *feeds = (const Feed *)geometry->feeds->data;
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < geometry->feeds->len; i++) {
        g_ptr_array_add(arrays,
                        scale_values(&feeds[i].attribute, geometry->vertex_count, shot, error));
        if (!arrays->pdata[i])
            return false;
    }
    for (guint i = 0; i < arrays->len; i++) {
        glVertexAttribPointer(feeds[i].location, feeds[i].attribute.size, GL_FLOAT, GL_FALSE, 0,
                              arrays->pdata[i]);
        glEnableVertexAttribArray(feeds[i].location);
    }
    glDrawElements(GL_TRIANGLES, geometry->index_count, GL_UNSIGNED_INT, geometry->indices);
    for (guint i = 0; i < arrays->len; i++)
        glDisableVertexAttribArray(feeds[i].location);
    return true;
}
