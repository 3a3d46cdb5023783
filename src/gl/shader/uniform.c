#include "gl/shader/uniform.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "glsl/webgl/rewrite.h"

enum { LONGEST_NAME = 1024 };

// The last row stands for every type that is not listed.
static const SpUniformType types[] = {
    {GL_FLOAT, "float", SP_SCALAR_FLOAT, 1},
    {GL_FLOAT_VEC2, "vec2", SP_SCALAR_FLOAT, 2},
    {GL_FLOAT_VEC3, "vec3", SP_SCALAR_FLOAT, 3},
    {GL_FLOAT_VEC4, "vec4", SP_SCALAR_FLOAT, 4},
    {GL_FLOAT_MAT2, "mat2", SP_SCALAR_FLOAT, 4},
    {GL_FLOAT_MAT3, "mat3", SP_SCALAR_FLOAT, 9},
    {GL_FLOAT_MAT4, "mat4", SP_SCALAR_FLOAT, 16},
    {GL_INT, "int", SP_SCALAR_INT, 1},
    {GL_INT_VEC2, "ivec2", SP_SCALAR_INT, 2},
    {GL_INT_VEC3, "ivec3", SP_SCALAR_INT, 3},
    {GL_INT_VEC4, "ivec4", SP_SCALAR_INT, 4},
    {GL_UNSIGNED_INT, "uint", SP_SCALAR_UINT, 1},
    {GL_UNSIGNED_INT_VEC2, "uvec2", SP_SCALAR_UINT, 2},
    {GL_UNSIGNED_INT_VEC3, "uvec3", SP_SCALAR_UINT, 3},
    {GL_UNSIGNED_INT_VEC4, "uvec4", SP_SCALAR_UINT, 4},
    {GL_BOOL, "bool", SP_SCALAR_BOOL, 1},
    {GL_BOOL_VEC2, "bvec2", SP_SCALAR_BOOL, 2},
    {GL_BOOL_VEC3, "bvec3", SP_SCALAR_BOOL, 3},
    {GL_BOOL_VEC4, "bvec4", SP_SCALAR_BOOL, 4},
    {GL_SAMPLER_2D, "sampler2D", SP_SCALAR_INT, 0},
    {GL_NONE, "unsupported", SP_SCALAR_INT, 0},
};

static void clear_uniform(void *data)
{
    SpUniform *uniform = data;
    g_free(uniform->name);
    g_free(uniform->linked_name);
    g_free(uniform->numbers);
    g_free(uniform->own_colors);
    for (int i = 0; uniform->formulas && i < uniform->length * uniform->type->components; i++)
        g_free(uniform->formulas[i]);
    g_free(uniform->formulas);
}

static SpUniform read_uniform(GLuint program, GLuint index, const SpOutline *outline)
{
    char name[LONGEST_NAME] = "";
    GLenum code = GL_NONE;
    SpUniform uniform = {.type = types};
    glGetActiveUniform(program, index, sizeof name, NULL, &uniform.used, &code, name);
    code = glGetUniformLocation(program, name) < 0 ? GL_NONE : code; // it is in a uniform block
    uniform.is_array = g_str_has_suffix(name, "[0]");
    name[strlen(name) - (uniform.is_array ? 3 : 0)] = '\0';
    uniform.name = sp_restore_names(name);
    uniform.linked_name = g_strdup(name);
    while (uniform.type->code != code && uniform.type->code != GL_NONE)
        uniform.type++;
    const SpDeclaration *declared = g_hash_table_lookup(outline->uniforms, uniform.name);
    uniform.length = MAX(uniform.used, declared ? MIN(declared->length, UINT16_MAX) : 0);
    uniform.has_length = declared && declared->length > 0;
    int count = uniform.length * uniform.type->components;
    uniform.numbers = g_new(double, count);
    for (int i = 0; i < count; i++)
        uniform.numbers[i] = NAN;
    bool could_be_automatic = uniform.type->components > 0 && uniform.type->components <= 4 &&
                              uniform.type->scalar != SP_SCALAR_BOOL;
    uniform.automatic = could_be_automatic ? sp_automatic_find(uniform.name) : SP_AUTO_NONE;
    g_autofree char *sampler = sp_automatic_sampler(uniform.name, 0);
    declared = sampler ? sp_outline_uniform(outline, sampler) : NULL;
    if (declared && strstr(declared->type, "sampler") && code == GL_FLOAT_VEC2)
        uniform.automatic = SP_AUTO_IMAGE_SIZE;
    return uniform;
}

static int compare_uniforms(const void *a, const void *b)
{
    return strcmp(((const SpUniform *)a)->name, ((const SpUniform *)b)->name);
}

GArray *sp_uniforms_list(GLuint program, const SpOutline *outline)
{
    GArray *uniforms = g_array_new(false, false, sizeof(SpUniform));
    g_array_set_clear_func(uniforms, clear_uniform);
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        SpUniform uniform = read_uniform(program, (GLuint)i, outline);
        g_array_append_val(uniforms, uniform);
    }
    g_array_sort(uniforms, compare_uniforms);
    return uniforms;
}

// Puts `numbers` into `count` elements from `first` on. `formulas` is NULL, or as long as they.
static bool assign_elements(SpUniform *uniform, guint64 first, int count, const GArray *numbers,
                            GStrv formulas, GError **error)
{
    int components = uniform->type->components, given = (int)numbers->len;
    if (first >= (guint64)uniform->length)
        return sp_fail_input(error, "the array has %d elements, from 0", uniform->length);
    // If an array's length is a macro, we know only how many elements the shader reads.
    bool may_be_longer = count == uniform->length && uniform->is_array && !uniform->has_length;
    bool is_short_array = given > 0 && given < count * components && given % components == 0;
    if (given != count * components && !is_short_array &&
        !(may_be_longer && given > count * components)) {
        g_autofree char *option = sp_uniform_option(uniform);
        return sp_fail_input(error, "it takes %d number%s, not %d: %s", count * components,
                             count * components > 1 ? "s" : "", given, option);
    }
    if (formulas && !uniform->formulas)
        uniform->formulas = g_new0(char *, (size_t)uniform->length *components);
    for (int i = 0; i < count * components; i++) {
        size_t place = first * components + i;
        uniform->numbers[place] = i < given ? g_array_index(numbers, double, i) : 0;
        if (uniform->formulas) {
            g_free(uniform->formulas[place]);
            uniform->formulas[place] =
                formulas && i < given ? g_strdup(g_strstrip(formulas[i])) : NULL;
        }
    }
    return true;
}

bool sp_uniform_assign(SpUniform *uniform, const char *assignment, bool is_linear, bool *has_colors,
                       GError **error)
{
    if (!g_str_has_prefix(assignment, uniform->name))
        return true;
    char *rest = (char *)assignment + strlen(uniform->name);
    bool is_element = *rest == '[';
    guint64 first = is_element ? g_ascii_strtoull(rest + 1, &rest, 10) : 0;
    if (!g_str_has_prefix(rest, is_element ? "]=" : "="))
        return true;
    if (uniform->type->components == 0)
        return sp_fail_input(error, "it is a sampler; use --texture %s=FILE", uniform->name);

    SpValueType type = {uniform->type->scalar, uniform->type->components, is_linear};
    const char *text = strchr(rest, '=') + 1;
    g_auto(GStrv) formulas = sp_value_formulas(text);
    g_autoptr(GArray) numbers =
        formulas
            ? g_array_set_size(g_array_new(false, true, sizeof(double)), g_strv_length(formulas))
            : sp_value_parse(text, type, has_colors, error);
    uniform->automatic = SP_AUTO_NONE;
    return numbers && assign_elements(uniform, first, is_element ? 1 : uniform->length, numbers,
                                      formulas, error);
}

bool sp_uniform_evaluate(SpUniform *uniform, const SpShot *shot, GError **error)
{
    for (int i = 0; uniform->formulas && i < uniform->used * uniform->type->components; i++) {
        if (uniform->formulas[i] &&
            !sp_shot_evaluate(shot, uniform->formulas[i], &uniform->numbers[i], error)) {
            g_prefix_error(error, "%s: ", uniform->name);
            return false;
        }
        if (uniform->type->scalar != SP_SCALAR_FLOAT)
            uniform->numbers[i] = round(uniform->numbers[i]);
    }
    return true;
}

bool sp_uniform_reads(const SpUniform *uniform, SpAutomatic kind)
{
    for (int i = 0; uniform->formulas && i < uniform->used * uniform->type->components; i++)
        if (uniform->formulas[i] && sp_formula_reads(uniform->formulas[i], kind))
            return true;
    return uniform->automatic == kind;
}

bool sp_uniform_is_set(const SpUniform *uniform)
{
    for (int i = 0; i < uniform->used * uniform->type->components; i++)
        if (isnan(uniform->numbers[i]))
            return false;
    return true;
}

char *sp_uniform_option(const SpUniform *uniform)
{
    static const char *const shapes[] = {"FILE", "X", "X,Y", "X,Y,Z", "X,Y,Z,W"};
    int components = uniform->type->components;
    g_autofree char *folded = g_ascii_strdown(uniform->name, -1);
    bool is_color = strstr(folded, "col") && (components == 3 || components == 4);
    const char *shape = components > 4                   ? "X,..."
                        : is_color                       ? "COLOR"
                        : uniform->type->code == GL_BOOL ? "true"
                                                         : shapes[components];
    return g_strdup_printf("--%s %s=%s%s", components ? "set" : "texture", uniform->name, shape,
                           uniform->length > 1 && components <= 4 ? ",..." : "");
}

void sp_uniform_store(SpUniform *uniform, int element, const double value[4])
{
    int components = uniform->type->components;
    memcpy(uniform->numbers + element * components, value, sizeof(double) * MIN(components, 4));
}

static GLuint whole_of(double number)
{
    return (GLuint)(int64_t)CLAMP(number, INT32_MIN, UINT32_MAX);
}

char *sp_uniform_constant(const SpUniform *uniform)
{
    bool is_steady = uniform->automatic == SP_AUTO_COLOR_COUNT ||
                     (uniform->automatic == SP_AUTO_NONE && !uniform->formulas);
    if (!is_steady || uniform->is_array || uniform->type->components == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < uniform->type->components; i++) {
        double number = uniform->numbers[i];
        g_string_append(text, i > 0 ? ", " : "");
        if (!(fabs(number) <= FLT_MAX)) // GLSL has no way to write it
            return NULL;
        if (uniform->type->scalar == SP_SCALAR_FLOAT)
            g_string_append_printf(text, "%.8e", (float)number);
        else
            g_string_append_printf(text, "%d", (GLint)whole_of(number));
    }
    return g_string_free(g_steal_pointer(&text), false);
}

void sp_uniform_upload(const SpUniform *uniform, GLuint program)
{
    static const PFNGLUNIFORM1FVPROC vectors[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                                  glUniform4fv};
    static const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                                         glUniformMatrix4fv};
    static const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv,
                                               glUniform4iv};
    static const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                                 glUniform4uiv};
    GLenum code = uniform->type->code;
    bool is_sampler = code == GL_SAMPLER_2D;
    int components = is_sampler ? 1 : uniform->type->components, count = uniform->used * components;
    g_autofree GLfloat *floats = g_new(GLfloat, count);
    g_autofree GLuint *wholes = g_new(GLuint, count);
    for (int i = 0; i < count; i++) {
        double number = is_sampler ? uniform->first_unit + i : uniform->numbers[i];
        floats[i] = (GLfloat)number;
        wholes[i] = whole_of(number);
    }
    GLint location = glGetUniformLocation(program, uniform->linked_name);
    if (code >= GL_FLOAT_MAT2 && code <= GL_FLOAT_MAT4)
        matrices[code - GL_FLOAT_MAT2](location, uniform->used, GL_FALSE, floats);
    else if (uniform->type->scalar == SP_SCALAR_FLOAT)
        vectors[components - 1](location, uniform->used, floats);
    else if (uniform->type->scalar == SP_SCALAR_UINT)
        uints[components - 1](location, uniform->used, wholes);
    else
        ints[components - 1](location, uniform->used, (GLint *)wholes);
}
