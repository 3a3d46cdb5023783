#include "glsl/mesh.h"

#include "base/error.h"
#include "base/text.h"

enum { MOST_VERTICES = 1 << 20 };

static void clear_attribute(void *data)
{
    SpAttribute *attribute = data;
    g_free(attribute->name);
    g_free(attribute->values);
    for (size_t i = 0; i < G_N_ELEMENTS(attribute->scale); i++)
        g_free(attribute->scale[i]);
}

static bool add_attribute(SpMesh *mesh, const char *name, const json_t *entry, GError **error)
{
    const json_t *values = json_object_get(entry, "values"), *value;
    json_int_t size = json_integer_value(json_object_get(entry, "size"));
    if (size < 1 || size > 4 || json_array_size(values) == 0)
        return sp_fail_input(error, "%.80s needs a \"size\" of 1 to 4, and a list of \"values\"",
                             name);
    SpAttribute attribute = {g_strdup(name), (int)size, g_new(float, json_array_size(values)), {0}};
    size_t index;
    bool has_numbers = true;
    json_array_foreach (values, index, value) {
        has_numbers &= json_is_number(value);
        attribute.values[index] = (float)CLAMP(json_number_value(value), -G_MAXFLOAT, G_MAXFLOAT);
    }
    for (int i = 0; i < size; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (sp_json_append_typed(text, json_array_get(json_object_get(entry, "scale"), i)))
            attribute.scale[i] = g_strdup(text->str);
    }
    g_array_append_val(mesh->attributes, attribute);
    mesh->vertex_count = MIN(mesh->vertex_count, json_array_size(values) / size);
    return has_numbers || sp_fail_input(error, "the values of %.80s must be numbers", name);
}

static bool read_mesh(SpMesh *mesh, const json_t *json, GError **error)
{
    const char *name;
    json_t *entry, *indices = json_object_get(json, "indices");
    json_object_foreach (json_object_get(json, "attributes"), name, entry)
        if (!add_attribute(mesh, name, entry, error))
            return false;
    if (json_array_size(indices) == 0 || json_array_size(indices) % 3 != 0)
        return sp_fail_input(error, "\"indices\" must list three vertices for each triangle");
    size_t index;
    json_array_foreach (indices, index, entry) {
        json_int_t vertex = json_is_integer(entry) ? json_integer_value(entry) : -1;
        if (vertex < 0 || (size_t)vertex >= mesh->vertex_count)
            return sp_fail_input(error, "entry %zu of \"indices\" is not one of the %zu vertices",
                                 index + 1, mesh->vertex_count);
        g_array_append_vals(mesh->indices, &(uint32_t){(uint32_t)vertex}, 1);
    }
    return true;
}

SpMesh *sp_mesh_parse(const char *text, const char *name, GError **error)
{
    g_autoptr(json_t) json = sp_parse_json(text, name, error);
    if (!json)
        return NULL;
    g_autoptr(SpMesh) mesh = g_new(SpMesh, 1);
    *mesh = (SpMesh){g_array_new(false, false, sizeof(SpAttribute)),
                     g_array_new(false, false, sizeof(uint32_t)), MOST_VERTICES};
    g_array_set_clear_func(mesh->attributes, clear_attribute);
    if (read_mesh(mesh, json, error))
        return g_steal_pointer(&mesh);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

void sp_mesh_free(SpMesh *mesh)
{
    if (!mesh)
        return;
    g_array_unref(mesh->attributes);
    g_array_unref(mesh->indices);
    g_free(mesh);
}

const SpAttribute *sp_mesh_attribute(const SpMesh *mesh, const char *name)
{
    for (guint i = 0; i < mesh->attributes->len; i++)
        if (g_str_equal(g_array_index(mesh->attributes, SpAttribute, i).name, name))
            return &g_array_index(mesh->attributes, SpAttribute, i);
    return NULL;
}
