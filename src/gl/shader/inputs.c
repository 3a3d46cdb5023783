#include "gl/shader/inputs.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "glsl/webgl/dialect.h"

static void add_name(void *name, G_GNUC_UNUSED void *value, void *names)
{
    g_hash_table_add(names, g_strdup(name));
}

static GHashTable *declared_names(const GPtrArray *programs)
{
    GHashTable *names = sp_names_new();
    for (guint i = 0; i < programs->len; i++) {
        const SpProgram *program = programs->pdata[i];
        g_hash_table_foreach(program->pass->outline.uniforms, add_name, names);
        SpOutline given = sp_dialect_outline(program->pass->dialect);
        g_hash_table_foreach(given.uniforms, add_name, names);
        sp_outline_clear(&given);
        for (guint j = 0; j < program->uniforms->len; j++) { // a macro may have declared it
            const char *name = g_array_index(program->uniforms, SpUniform, j).name;
            g_hash_table_add(names, g_strndup(name, strcspn(name, "[.")));
        }
    }
    return names;
}

static bool check_value(const SpShader *shader, GHashTable *declared, const char *assignment,
                        GError **error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return sp_fail_input(error, "--set takes NAME=VALUE, not '%.80s'", assignment);
    g_autofree char *name = g_strndup(assignment, strcspn(assignment, "=[."));
    if (!g_hash_table_contains(declared, name))
        return sp_fail_unknown_in("uniform", name, declared, error);
    const SpIsfParameter *parameter = g_hash_table_lookup(shader->parameters, name);
    double number;
    if (!parameter || !sp_parse_number(equals + 1, -G_MAXDOUBLE, G_MAXDOUBLE, &number, NULL) ||
        sp_parse_number(equals + 1, parameter->min, parameter->max, &number, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

GPtrArray *sp_inputs_gather(const SpShader *shader, const GPtrArray *programs,
                            const GPtrArray *values, GError **error)
{
    g_autoptr(GPtrArray) assignments = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    void *name, *parameter;
    for (g_hash_table_iter_init(&each, shader->parameters);
         g_hash_table_iter_next(&each, &name, &parameter);)
        g_ptr_array_add(assignments,
                        g_strconcat(name, "=", ((SpIsfParameter *)parameter)->value, NULL));
    g_autoptr(GHashTable) declared = declared_names(programs);
    for (guint i = 0; i < shader->passes->len; i++) {
        const GPtrArray *defaults = ((SpPass *)shader->passes->pdata[i])->defaults;
        for (guint j = 0; j < defaults->len; j++)
            if (!check_value(shader, declared, defaults->pdata[j], error))
                return NULL;
    }
    for (guint i = 0; values && i < values->len; i++) {
        if (!check_value(shader, declared, values->pdata[i], error))
            return NULL;
        g_ptr_array_add(assignments, g_strdup(values->pdata[i]));
    }
    return g_steal_pointer(&assignments);
}

static bool assign_each(SpUniform *uniform, const GPtrArray *assignments, bool is_linear,
                        bool *has_colors, GError **error)
{
    for (guint i = 0; i < assignments->len; i++) {
        if (!sp_uniform_assign(uniform, assignments->pdata[i], is_linear, has_colors, error)) {
            g_prefix_error(error, "%s (%s): ", uniform->name, uniform->type->name);
            return false;
        }
    }
    return true;
}

// A pass's own values give way to --colors, as they do to --set.
static bool assign_defaults(const SpPass *pass, SpUniform *uniform, GError **error)
{
    guint place;
    if (uniform->type->components >= 3 && uniform->type->components <= 4 &&
        g_ptr_array_find_with_equal_func(pass->colors, uniform->name, g_str_equal, &place)) {
        uniform->automatic = SP_AUTO_COLORS;
        uniform->color_place = uniform->is_array ? 0 : (int)place + 1;
    }
    SpAutomatic kind = uniform->automatic;
    if (!assign_each(uniform, pass->defaults, pass->is_linear, &(bool){false}, error))
        return false;
    if (uniform->automatic != kind &&
        (kind == SP_AUTO_COLORS || (kind == SP_AUTO_COLOR_COUNT && pass->colors->len == 0)) &&
        !uniform->formulas) {
        uniform->automatic = kind;
        uniform->own_colors = g_memdup2(uniform->numbers, sizeof(double) * uniform->length *
                                                              uniform->type->components);
    }
    return true;
}

static bool assign(const SpProgram *program, SpUniform *uniform, const GPtrArray *assignments,
                   GError **error)
{
    const SpPass *pass = program->pass;
    bool has_colors = false;
    if (!assign_defaults(pass, uniform, error) ||
        !assign_each(uniform, assignments, pass->is_linear, &has_colors, error))
        return false;
    if (pass->dialect == SP_DIALECT_THREE && pass->is_linear &&
        (has_colors || uniform->automatic == SP_AUTO_COLORS) &&
        !sp_outline_mentions(&pass->outline, "sRGBTransferOETF") &&
        !sp_outline_mentions(&pass->outline, "linearToOutputTexel"))
        sp_shader_note(program->shader,
                       "%s is three.js code, so it gets colours in linear light, as from "
                       "THREE.Color; end main() with #include <colorspace_fragment> to show them "
                       "as given",
                       pass->name);
    return true;
}

static bool connect_sampler(SpProgram *program, const SpUniform *uniform, int element,
                            GError **error)
{
    const SpPass *pass = program->pass;
    g_autofree char *name = uniform->is_array ? g_strdup_printf("%s[%d]", uniform->name, element)
                                              : g_strdup(uniform->name);
    const SpInput *input = g_hash_table_lookup(pass->inputs, name);
    if (!input)
        return sp_fail_input(error,
                             "%s reads the sampler %s, which has no image; add --texture %s=FILE, "
                             "or --texture %s=noise for built-in noise",
                             pass->name, name, name, name);
    if (input->note)
        sp_shader_note(program->shader, "%s", input->note);
    guint unit = program->samplers->len;
    g_array_set_size(program->samplers, unit + 1);
    return sp_sampler_init(&g_array_index(program->samplers, SpSampler, unit), input, error);
}

// Adds the option that the uniform lacks, if any, to `missing`.
static bool connect_uniform(SpProgram *program, SpUniform *uniform, GPtrArray *missing,
                            GError **error)
{
    if (uniform->type->code == GL_NONE)
        return sp_fail_input(error,
                             "%s: %s cannot be supplied; a uniform must be a number, a vector, a "
                             "square matrix or a sampler2D, outside a uniform block",
                             program->pass->name, uniform->name);
    if (uniform->type->code == GL_SAMPLER_2D) {
        uniform->first_unit = (int)program->samplers->len;
        for (int element = 0; element < uniform->used; element++)
            if (!connect_sampler(program, uniform, element, error))
                return false;
    } else if (!sp_uniform_is_set(uniform) && uniform->automatic == SP_AUTO_NONE) {
        g_ptr_array_add(missing, sp_uniform_option(uniform));
    }
    return true;
}

bool sp_inputs_connect(SpProgram *program, const GPtrArray *assignments, GError **error)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new_null_terminated(0, g_free, true);
    for (guint i = 0; i < program->uniforms->len; i++) {
        SpUniform *uniform = &g_array_index(program->uniforms, SpUniform, i);
        if (!assign(program, uniform, assignments, error) ||
            !connect_uniform(program, uniform, missing, error))
            return false;
    }
    if (missing->len == 0)
        return true;
    g_autofree char *options = g_strjoinv(" ", (char **)missing->pdata);
    return sp_fail_input(error, "%s reads %s that nothing has set; add %s", program->pass->name,
                         missing->len > 1 ? "uniforms" : "a uniform", options);
}

static json_t *describe(const char *name, const char *type, const char *value, const char *help)
{
    return json_pack("{ss ss ss? ss}", "name", name, "type", type, "default", value, "help", help);
}

// The last value that `assignments` give a name, or else `otherwise`.
static const char *value_of(const char *name, const GPtrArray *assignments, const char *otherwise)
{
    for (guint i = assignments ? assignments->len : 0; i-- > 0;) {
        const char *assignment = assignments->pdata[i];
        if (g_str_has_prefix(assignment, name) && assignment[strlen(name)] == '=')
            return assignment + strlen(name) + 1;
    }
    return otherwise;
}

static json_t *describe_active(const SpProgram *program, const SpUniform *uniform,
                               const GPtrArray *values)
{
    g_autofree char *type = uniform->is_array
                                ? g_strdup_printf("%s[%d]", uniform->type->name, uniform->length)
                                : g_strdup(uniform->type->name);
    const SpIsfParameter *parameter =
        g_hash_table_lookup(program->shader->parameters, uniform->name);
    const char *value =
        value_of(uniform->name, program->pass->defaults, parameter ? parameter->value : NULL);
    value = value_of(uniform->name, values, value);
    if (value)
        return describe(uniform->name, type, value, parameter ? parameter->help : "");
    if (sp_uniform_is_set(uniform) && uniform->type->components > 0)
        return describe(uniform->name, type, "identity", "");
    if (uniform->automatic != SP_AUTO_NONE)
        return describe(uniform->name, type, "automatic", sp_automatic_help(uniform->automatic));
    const SpInput *input = g_hash_table_lookup(program->pass->inputs, uniform->name);
    if (input)
        return describe(uniform->name, type, input->buffer == SP_NO_BUFFER ? "image" : "buffer",
                        input->note ? input->note : "");
    g_autofree char *option = sp_uniform_option(uniform);
    return describe(uniform->name, type, NULL, option);
}

// Adds an entry under its name, unless another pass has.
static void add_entry(json_t *entries, json_t *entry)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    if (name && !json_object_get(entries, name) && !g_str_has_prefix(name, "sp_"))
        json_object_set(entries, name, entry);
    json_decref(entry);
}

static void describe_unread(const SpProgram *program, json_t *entries)
{
    GHashTable *declared = program->pass->outline.uniforms;
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(declared), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        const SpDeclaration *declaration = g_hash_table_lookup(declared, name->data);
        const SpIsfParameter *parameter =
            g_hash_table_lookup(program->shader->parameters, name->data);
        bool is_structure = !g_ascii_islower(*declaration->type);
        if (!is_structure)
            add_entry(entries, describe(name->data, declaration->type,
                                        parameter ? parameter->value : "", "not read"));
    }
}

json_t *sp_inputs_describe(const GPtrArray *programs, const GPtrArray *values)
{
    g_autoptr(json_t) entries = json_object();
    for (guint i = 0; i < programs->len; i++) {
        const SpProgram *program = programs->pdata[i];
        for (guint j = 0; j < program->uniforms->len; j++)
            add_entry(
                entries,
                describe_active(program, &g_array_index(program->uniforms, SpUniform, j), values));
    }
    for (guint i = 0; i < programs->len; i++)
        describe_unread(programs->pdata[i], entries);
    json_t *list = json_array(), *entry;
    const char *name;
    json_object_foreach (entries, name, entry)
        json_array_append(list, entry);
    return list;
}
