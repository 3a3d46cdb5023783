#include "glsl/rewrite.h"

#include "glsl/undefined.h"

static const struct {
    const char *names, *value;
} varyings[] = {
    {"vUv vUV v_uv vuv uv UV v_texcoord v_texCoord vTexCoord vTexcoord vTextureCoord texCoord "
     "texcoord TexCoord v_uvs",
     "sp_uv()"},
    {"surfacePosition", "sp_surface_position()"},
};

static void plain_words(SpTokens *tokens)
{
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (sp_token_is(token, "mediump lowp"))
            token->text = "highp";
        if (sp_token_is(token, "#") && sp_token_is(token->next, "version extension pragma"))
            for (SpToken *word = token; *word->text; word = word->next)
                sp_token_erase(word, word);
    }
}

// Makes an input or output an ordinary global. Returns whether its layout gave a location past 0.
static bool erase_storage(SpToken *keyword)
{
    SpToken *first = keyword;
    while (sp_token_is(first->previous, "flat smooth centroid noperspective invariant"))
        first = first->previous;
    const SpToken *close = first->previous;
    bool has_layout = sp_token_is(close, ")") && sp_token_is(close->partner->previous, "layout");
    bool is_later = has_layout && !sp_token_is(close->previous, "0");
    sp_token_erase(has_layout ? close->partner->previous : first, keyword);
    return is_later;
}

static void take_output(SpTokens *tokens, SpToken *keyword)
{
    const SpToken *name = sp_token_type_after(keyword)->next;
    // The preprocessor knows which of several declarations counts.
    if (!erase_storage(keyword) && sp_token_is_name(name))
        sp_tokens_edit(tokens, keyword, "\n#ifndef SP_OUTPUT\n#define SP_OUTPUT %s%s\n#endif\n",
                       name->text, sp_token_is(name->next, "[") ? "[0]" : "");
}

static void hand_over_entry(SpTokens *tokens)
{
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (sp_token_is(token, "main")) {
            token->text = "sp_main";
        } else if (sp_token_is(token, "gl_FragCoord")) {
            token->text = "sp_frag_coord()";
        } else if (sp_token_is(token, "gl_FragColor")) {
            token->text = "sp_color";
        } else if (sp_token_is(token, "gl_FragData") && sp_token_is(token->next->next, "0")) {
            token->text = "sp_color";
            sp_token_erase(token->next, token->next->next->next);
        } else if (sp_token_is(token, "out") && sp_token_is_global(token)) {
            take_output(tokens, token);
        }
    }
}

static void supply_varying(SpTokens *tokens, const SpToken *type, SpToken *name, GString *uniforms)
{
    for (size_t i = 0; i < G_N_ELEMENTS(varyings); i++)
        if (sp_token_is(name, varyings[i].names) && sp_token_is(type, "vec2")) {
            sp_tokens_edit(tokens, name, "%s = %s", name->text, varyings[i].value);
            return;
        }
    g_string_append_printf(uniforms, "uniform %.16s " SP_MISSING_VARYING "%s; ", type->text,
                           name->text);
    sp_tokens_edit(tokens, name, "%s = " SP_MISSING_VARYING "%s", name->text, name->text);
}

static void supply_varyings(SpTokens *tokens)
{
    for (SpToken *token = tokens->list; *token->text; token++) {
        if (!sp_token_is(token, "varying in") || !sp_token_is_global(token))
            continue;
        const SpToken *type = sp_token_type_after(token);
        g_autoptr(GString) uniforms = g_string_new(" ");
        for (SpToken *name = type->next; sp_token_is_name(name);
             name = sp_token_next_declared(name))
            supply_varying(tokens, type, name, uniforms);
        erase_storage(token);
        sp_tokens_edit(tokens, token, "%s", uniforms->str);
    }
}

// The comma or semicolon that ends an initial value made of more than numbers and constructors;
// NULL for any other, and for one that a directive interrupts.
static SpToken *end_of_formula(SpToken *equals)
{
    bool has_names = false;
    int depth = 0;
    SpToken *token = equals + 1;
    for (; !sp_token_is(token, depth > 0 ? ";" : ", ;"); token++) {
        if (!*token->text || token->in_directive || sp_token_is(token, "{ }"))
            return NULL;
        depth += sp_token_is(token, "(") - sp_token_is(token, ")");
        has_names |= sp_token_is_name(token) && !sp_token_is_plain_type(token);
    }
    return has_names ? token : NULL;
}

// Each initial value moves into a function that first calls the one before, and main() calls the
// last. The preprocessor knows which that is.
static void free_declaration(SpTokens *tokens, const SpToken *type)
{
    for (SpToken *name = type->next, *next; sp_token_is_name(name); name = next) {
        next = sp_token_next_declared(name);
        SpToken *end = sp_token_is(name->next, "=") ? end_of_formula(name->next) : NULL;
        if (!end)
            continue;
        ptrdiff_t number = name - tokens->list;
        sp_tokens_edit(tokens, name->next, "; void sp_start_%td() { SP_START(); %s =", number,
                       name->text);
        sp_tokens_edit(tokens, end, "; }\n#undef SP_START\n#define SP_START sp_start_%td\n%.64s ",
                       number, sp_token_is(end, ",") ? type->text : "");
    }
}

static void free_globals(SpTokens *tokens)
{
    // The edits hide where statements start, so all are found first.
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (SpToken *token = tokens->list; *token->text; token++)
        if (sp_token_is_global(token) && sp_token_starts_statement(token) &&
            sp_token_is_name(token) && !sp_token_is(token, "highp const uniform"))
            g_ptr_array_add(types, token);
    for (guint i = 0; i < types->len; i++)
        free_declaration(tokens, types->pdata[i]);
}

typedef void Edit(SpTokens *tokens);

// Each edit sees the last one's result as words again.
static SpCode *apply(Edit *edit, const SpCode *code)
{
    SpCode *edited = sp_code_new();
    g_auto(SpTokens) tokens = sp_tokens_read(code);
    edit(&tokens);
    sp_tokens_write(&tokens, code, edited);
    return edited;
}

void sp_rewrite(const SpCode *code, SpRewrite rewrite, SpCode *to)
{
    Edit *const edits[] = {
        rewrite.defines_undefined ? sp_define_arithmetic : NULL,
        rewrite.defines_undefined ? sp_define_zeroes : NULL,
        rewrite.supplies_varyings ? supply_varyings : NULL,
        rewrite.frees_globals ? free_globals : NULL,
        rewrite.is_fragment ? hand_over_entry : NULL,
    };
    g_autoptr(SpCode) edited = apply(plain_words, code);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        if (edits[i]) {
            g_autoptr(SpCode) before = edited;
            edited = apply(edits[i], before);
        }
    }
    sp_code_append(to, edited);
}
