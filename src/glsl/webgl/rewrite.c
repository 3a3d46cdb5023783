#include "glsl/webgl/rewrite.h"

#include "glsl/webgl/constants.h"
#include "glsl/webgl/undefined.h"

// A shader may define these names, though a later GLSL or some driver has reserved them.
#define RESERVED_FUNCTIONS                                                                         \
    "texture round trunc inverse transpose determinant sinh cosh tanh isnan sign"
#define RESERVED_NAMES "char sample packed shared precise row_major column_major"

#define RENAMED_SUFFIX "_sp_own"

enum { MOST_RELAYED = 24 }; // llvmpipe has 32 varyings

static const struct {
    const char *names, *value;
} varyings[] = {
    {"vUv vUV v_uv vuv uv UV v_texcoord v_texCoord vTexCoord vTexcoord vTextureCoord texCoord "
     "texcoord TexCoord",
     "sp_uv()"},
    {"surfacePosition", "sp_surface_position()"},
};

typedef struct {
    SpRewrite rewrite;
    SpTokens tokens;
    char *output;   // the shader's output variable, if it declares one
    GString *start; // the calls that our main() starts with
} Editor;

static int count_arguments(const SpToken *name)
{
    if (!sp_token_is(name->next, "("))
        return -1;
    int count = 1;
    for (const SpToken *token = name->next->next; token < name->next->partner; token++) {
        token = sp_token_is(token, "( [") ? token->partner : token;
        count += sp_token_is(token, ",");
    }
    return count;
}

static void rename_reserved_names(Editor *editor)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (SpToken *token = editor->tokens.list; *token->text; token++) {
        bool is_own = false;
        if (sp_token_is(token, RESERVED_FUNCTIONS) && editor->rewrite.defines_undefined) {
            void *count = GINT_TO_POINTER(count_arguments(token));
            if (sp_token_is_global(token) && sp_token_is_name(token->previous) &&
                sp_token_is(token->next, "("))
                g_hash_table_insert(counts, (char *)token->text, count);
            is_own = g_hash_table_lookup(counts, token->text) == count;
        }
        if (is_own || sp_token_is(token, RESERVED_NAMES))
            sp_token_append(&editor->tokens, token, RENAMED_SUFFIX);
    }
}

char *sp_restore_names(const char *text)
{
    GString *restored = g_string_new(text);
    g_string_replace(restored, RENAMED_SUFFIX, "", 0);
    return g_string_free(restored, false);
}

// If a shader declares a uniform that its dialect also declares, the dialect's one is renamed.
static void rename_redeclared_uniforms(Editor *editor)
{
    g_autoptr(GHashTable) uniforms = g_hash_table_new(g_str_hash, g_str_equal);
    for (SpToken *token = editor->tokens.list; *token->text; token++) {
        if (!sp_token_is(token, "uniform"))
            continue;
        for (SpToken *name = sp_token_type_after(token)->next; sp_token_is_name(name);
             name = sp_token_next_declared(name)) {
            SpToken *earlier = g_hash_table_lookup(uniforms, name->text);
            if (earlier)
                sp_token_append(&editor->tokens, earlier, "_sp%td", earlier - editor->tokens.list);
            g_hash_table_insert(uniforms, (char *)name->text, name);
        }
    }
}

static void normalize(Editor *editor)
{
    for (SpToken *token = editor->tokens.list; *token->text; token++) {
        if (sp_token_is(token, "mediump lowp"))
            sp_token_replace(token, token, "highp");
        if (sp_token_is(token, "varying") && editor->rewrite.varying)
            sp_token_replace(token, token, editor->rewrite.varying);
        if (sp_token_is(token, "attribute") && g_strcmp0(editor->rewrite.varying, "out") == 0)
            sp_token_replace(token, token, "in");
        if (sp_token_is(token, "main") && editor->rewrite.places_vertices)
            sp_token_replace(token, token, "sp_main");
        // Browsers let a function leave a parameter without a name.
        if (sp_token_is_plain_type(token) && token->braces == 0 && sp_token_is(token->next, ", )"))
            sp_token_append(&editor->tokens, token, " sp_%td", token - editor->tokens.list);
    }
    rename_reserved_names(editor);
    rename_redeclared_uniforms(editor);
}

// Makes an input or output an ordinary global. Returns whether its layout gave a location past 0.
static bool erase_storage(SpToken *keyword)
{
    SpToken *first = keyword;
    while (sp_token_is(first->previous, "flat smooth centroid noperspective invariant"))
        first = first->previous;
    const SpToken *close = first->previous;
    bool has_layout = sp_token_is(close, ")") && sp_token_is(close->partner->previous, "layout");
    sp_token_replace(has_layout ? close->partner->previous : first, keyword, "");
    return has_layout && !sp_token_is(close->previous, "0");
}

static void supply_varying(Editor *editor, SpToken *keyword, const SpToken *type, SpToken *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(varyings); i++)
        if (sp_token_is(name, varyings[i].names) && sp_token_is(type, "vec2")) {
            sp_token_append(&editor->tokens, name, " = %s", varyings[i].value);
            return;
        }
    sp_token_prepend(&editor->tokens, keyword, "uniform %.16s " SP_MISSING_VARYING "%s; ",
                     type->text, name->text);
    sp_token_append(&editor->tokens, name, " = " SP_MISSING_VARYING "%s", name->text);
}

static void convert_storage(Editor *editor, SpToken *keyword)
{
    const SpToken *type = sp_token_type_after(keyword);
    if (sp_token_is(keyword, "out")) {
        if (!erase_storage(keyword) && !editor->output)
            editor->output = g_strconcat(type->next->text,
                                         sp_token_is(type->next->next, "[") ? "[0]" : "", NULL);
    } else if (!editor->rewrite.varying) {
        erase_storage(keyword);
        for (SpToken *name = type->next; sp_token_is_name(name);
             name = sp_token_next_declared(name))
            supply_varying(editor, keyword, type, name);
    }
}

static void relay_uniforms(Editor *editor, SpToken *keyword)
{
    GPtrArray *relayed = editor->rewrite.relayed;
    const SpToken *type = sp_token_type_after(keyword);
    guint count = relayed->len;
    for (SpToken *name = type->next; sp_token_is_name(name); name = sp_token_next_declared(name))
        if (++count > MOST_RELAYED || !sp_token_is(name->next, ", ;") ||
            (editor->rewrite.vertex && sp_outline_mentions(editor->rewrite.vertex, name->text)))
            return;
    if (!sp_token_is(type, "float vec2 vec3 vec4") || !sp_token_starts_statement(keyword))
        return;
    sp_token_replace(keyword, keyword, "");
    for (SpToken *name = type->next; sp_token_is_name(name); name = sp_token_next_declared(name)) {
        g_ptr_array_add(relayed, g_strdup_printf("%s %s", type->text, name->text));
        sp_token_prepend(&editor->tokens, keyword, "SP_IN %s sp_in_%s; ", type->text, name->text);
        sp_token_append(&editor->tokens, name, " = sp_in_%s", name->text);
    }
}

static void wrap_main(Editor *editor)
{
    for (SpToken *token = editor->tokens.list; *token->text; token++) {
        if (sp_token_is(token, "main"))
            sp_token_replace(token, token, "sp_main");
        else if (sp_token_is(token, "gl_FragCoord"))
            sp_token_replace(token, token, "sp_frag_coord()");
        else if (sp_token_is(token, "gl_FragColor") ||
                 (sp_token_is(token, "pc_fragColor") && !editor->output)) // three.js's name for it
            sp_token_replace(token, token, "sp_color");
        else if (sp_token_is(token, "gl_FragData") && sp_token_is(token->next->next, "0"))
            sp_token_replace(token, token->next->partner, "sp_color");
        else if (sp_token_is(token, "in out varying") && sp_token_is_global(token))
            convert_storage(editor, token);
        else if (sp_token_is(token, "uniform") && editor->rewrite.relayed)
            relay_uniforms(editor, token);
    }
}

static bool has_names(const SpToken *first, const SpToken *end)
{
    for (const SpToken *token = first; token < end; token++)
        if (sp_token_is_name(token) && !sp_token_is_plain_type(token))
            return true;
    return false;
}

static void defer_declaration(Editor *editor, const SpToken *type)
{
    for (SpToken *name = type->next; sp_token_is_name(name); name = sp_token_next_declared(name)) {
        SpToken *end = sp_token_end_of_expression(name->next);
        if (!sp_token_is(name->next, "=") || !sp_token_is(end, ", ;") || !has_names(name + 2, end))
            continue;
        ptrdiff_t number = name - editor->tokens.list;
        sp_token_append(&editor->tokens, name, "; void sp_start_%td() { %s", number, name->text);
        sp_token_replace(end, end, "; }");
        sp_token_append(&editor->tokens, end, " %.64s ", sp_token_is(end, ",") ? type->text : "");
        g_string_append_printf(editor->start, "sp_start_%td(); ", number);
    }
}

// WebGL 1 lets a global's initializer read a uniform. Mesa does not, so each such initializer moves
// into a function that main() calls first.
static void defer_initializers(Editor *editor)
{
    for (SpToken *token = editor->tokens.list; *token->text; token++)
        if (sp_token_is_global(token) && sp_token_starts_statement(token) &&
            sp_token_is_name(token) && !sp_token_is(token, "highp const uniform"))
            defer_declaration(editor, token);
}

// Applies the edits made so far, so that the next ones see their result.
static void apply_edits(Editor *editor)
{
    g_autoptr(SpCode) edited = sp_code_new();
    sp_tokens_write(&editor->tokens, edited);
    sp_tokens_clear(&editor->tokens);
    editor->tokens = sp_tokens_read(edited);
}

void sp_rewrite(const SpCode *code, SpRewrite rewrite, SpCode *to)
{
    if (g_str_has_prefix(code->text->str, "#error")) {
        sp_code_append(to, code);
        return;
    }
    g_autoptr(GString) start = g_string_new(NULL);
    Editor editor = {.rewrite = rewrite, .tokens = sp_tokens_read(code), .start = start};
    normalize(&editor);
    if (rewrite.defines_undefined) {
        apply_edits(&editor);
        sp_define_arithmetic(&editor.tokens);
        sp_define_indexes(&editor.tokens);
        if (rewrite.constants)
            sp_fix_uniforms(&editor.tokens, rewrite.constants);
    }
    if (rewrite.is_fragment) {
        apply_edits(&editor);
        wrap_main(&editor);
        if (rewrite.defines_undefined) {
            apply_edits(&editor);
            sp_define_zeroes(&editor.tokens);
        }
    }
    if (rewrite.is_fragment || rewrite.places_vertices) {
        apply_edits(&editor);
        defer_initializers(&editor);
    }
    sp_tokens_write(&editor.tokens, to);
    sp_tokens_clear(&editor.tokens);
    if (rewrite.is_fragment)
        sp_code_printf(to, "void main() { %ssp_main(); sp_write(%s); }", start->str,
                       editor.output ? editor.output : "sp_color");
    if (rewrite.places_vertices)
        sp_code_printf(to, "void main() { %ssp_main(); sp_finish_vertex(); }", start->str);
    g_free(editor.output);
}
