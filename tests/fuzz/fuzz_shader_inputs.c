// Any text is taken or refused as a preset's passes, a --texture, a -D, a --set, a mesh and a
// formula.
#include "base/text.h"
#include "glsl/mesh.h"
#include "glsl/preprocess/formula.h"
#include "glsl/shader.h"
#include "glsl/value.h"
#include "memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void load(SpShaderRequest request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SpShader) shader = sp_shader_load(&request, &error);
    g_assert_true(!shader != !error);
}

static void load_each_way(const char *text)
{
    const char *path = memory_file("uniform sampler2D a, b[2]; void mainImage() { A(1); }");
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    g_ptr_array_add(options, (char *)text);
    load((SpShaderRequest){.path = path, .textures = options});
    load((SpShaderRequest){.path = path, .defines = options});

    g_autoptr(json_t) passes = sp_parse_json(text, "passes", NULL);
    size_t index;
    json_t *pass;
    json_array_foreach (passes, index, pass)
        json_object_update_new(pass, json_pack("{ss}", "shader", path));
    if (passes)
        load((SpShaderRequest){.passes = passes});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    if (!strpbrk(text, "/\\")) // keeps the fuzzer away from the machine's files
        load_each_way(text);

    bool has_colors;
    SpValueType type = {(SpScalar)(size % 4), 3, true};
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) numbers = sp_value_parse(text, type, &has_colors, &error);
    g_assert_true(!numbers != !error);
    g_free(sp_value_normalize(text));
    g_strfreev(sp_value_formulas(text));
    sp_mesh_free(sp_mesh_parse(text, "mesh", NULL));

    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(variables, "WIDTH", "640");
    sp_formula_evaluate(text, size % 2 ? variables : NULL, &(double){0});
    return 0;
}
