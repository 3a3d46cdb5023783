#include "glsl/preprocess/macros.h"

#include <string.h>

enum { DEEPEST_CALL = 200, LONGEST_WORD = 1024, MOST_BYTES = 16 << 20 };

typedef struct {
    GHashTable *parameters; // positions from 1, by name; NULL for an object-like macro
    int parameter_count;
    const SpToken *body, *end;
    bool is_fixed, is_expanding;
} Macro;

// A word waiting to be read, or the end of a macro's expansion.
typedef struct {
    SpWord word;
    Macro *ends;
} Pending;

typedef struct {
    GArray *pending; // a stack of Pending
    SpWord (*read)(void *data);
    void *data;
} Stream;

static void free_macro(void *data)
{
    Macro *macro = data;
    g_clear_pointer(&macro->parameters, g_hash_table_unref);
    g_free(macro);
}

SpMacros *sp_macros_new(void)
{
    SpMacros *macros = g_new0(SpMacros, 1);
    macros->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    macros->all = g_ptr_array_new_with_free_func(free_macro);
    macros->strings = g_string_chunk_new(LONGEST_WORD);
    return macros;
}

void sp_macros_free(SpMacros *macros)
{
    g_hash_table_unref(macros->by_name);
    g_ptr_array_unref(macros->all);
    g_string_chunk_free(macros->strings);
    g_free(macros->error);
    g_free(macros);
}

void sp_macros_fail(SpMacros *macros, int line, const char *format, ...)
{
    if (macros->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    macros->error = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    macros->error_line = line;
}

static bool read_parameters(Macro *macro)
{
    macro->parameters = g_hash_table_new(g_str_hash, g_str_equal);
    const SpToken *token = macro->body + 1;
    for (; token < macro->end && sp_token_is_name(token); token++) {
        g_hash_table_insert(macro->parameters, (char *)token->text,
                            GINT_TO_POINTER(++macro->parameter_count));
        if (!sp_token_is(++token, ","))
            break;
    }
    macro->body = token + 1;
    return token < macro->end && sp_token_is(token, ")");
}

void sp_macros_define(SpMacros *macros, const SpToken *name, const SpToken *end, bool is_fixed)
{
    Macro *macro = g_new(Macro, 1);
    *macro = (Macro){.body = name + 1, .end = end, .is_fixed = is_fixed};
    g_ptr_array_add(macros->all, macro);
    const Macro *earlier = g_hash_table_lookup(macros->by_name, name->text);
    bool has_parameters =
        macro->body < end && sp_token_is(macro->body, "(") && !macro->body->is_spaced;
    if (has_parameters && !read_parameters(macro))
        sp_macros_fail(macros, name->line, "the parameters of %s must be a list of names",
                       name->text);
    else if (is_fixed || !earlier || !earlier->is_fixed)
        g_hash_table_insert(macros->by_name, (char *)name->text, macro);
}

static void count_bytes(SpMacros *macros, SpWord word)
{
    enum { OVERHEAD_BYTES = 6 };
    if ((macros->bytes += strlen(word.text) + OVERHEAD_BYTES) <= MOST_BYTES)
        return;
    macros->is_too_large |= !macros->error;
    sp_macros_fail(macros, word.line, "macros expand past the limit of %d MiB", MOST_BYTES >> 20);
}

static void push(SpMacros *macros, Stream *stream, const GArray *words)
{
    for (guint i = words->len; i-- > 0 && !macros->error;) {
        Pending pending = {g_array_index(words, SpWord, i), NULL};
        count_bytes(macros, pending.word);
        g_array_append_val(stream->pending, pending);
    }
}

static SpWord take(SpMacros *macros, Stream *stream)
{
    while (stream->pending->len > 0 && !macros->error) {
        Pending next = g_array_index(stream->pending, Pending, stream->pending->len - 1);
        g_array_set_size(stream->pending, stream->pending->len - 1);
        if (!next.ends)
            return next.word;
        next.ends->is_expanding = false;
    }
    return stream->read && !macros->error ? stream->read(stream->data) : (SpWord){0};
}

static bool is(SpWord word, const char *text)
{
    return word.text && g_str_equal(word.text, text);
}

static GArray *add_argument(GPtrArray *arguments)
{
    GArray *argument = g_array_new(false, false, sizeof(SpWord));
    g_ptr_array_add(arguments, argument);
    return argument;
}

// Reads on from a call's opening bracket to its closing one.
static void read_arguments(SpMacros *macros, Stream *stream, const Macro *macro, SpWord name,
                           GPtrArray *arguments)
{
    GArray *argument = add_argument(arguments);
    SpWord word = take(macros, stream);
    for (int depth = 0; word.text && !(depth == 0 && is(word, ")")); word = take(macros, stream)) {
        depth += is(word, "(") - is(word, ")");
        if (depth == 0 && is(word, ","))
            argument = add_argument(arguments);
        else
            g_array_append_val(argument, word);
    }
    int count = (int)arguments->len - (macro->parameter_count == 0 && argument->len == 0);
    if (!word.text)
        sp_macros_fail(macros, name.line, "the call of the macro %s is not closed", name.text);
    else if (count != macro->parameter_count)
        sp_macros_fail(macros, name.line, "the macro %s takes %d argument%s, not %d", name.text,
                       macro->parameter_count, macro->parameter_count == 1 ? "" : "s", count);
}

static int find_parameter(const Macro *macro, const SpToken *token)
{
    void *place = macro->parameters ? g_hash_table_lookup(macro->parameters, token->text) : NULL;
    return GPOINTER_TO_INT(place) - 1;
}

static void add_word(SpMacros *macros, GArray *words, SpWord word, bool is_pasted)
{
    if (is_pasted && words->len > 0) {
        SpWord *last = &g_array_index(words, SpWord, words->len - 1);
        char joined[LONGEST_WORD];
        g_snprintf(joined, sizeof joined, "%s%s", last->text, word.text);
        word.text = last->text = g_string_chunk_insert_const(macros->strings, joined);
    } else {
        g_array_append_val(words, word);
    }
    count_bytes(macros, word);
}

static GArray *substitute(SpMacros *macros, const Macro *macro, const GPtrArray *arguments,
                          int line)
{
    GArray *words = g_array_new(false, false, sizeof(SpWord));
    for (const SpToken *token = macro->body; token < macro->end && !macros->error; token++) {
        bool is_pasted = sp_token_is(token->previous, "##");
        int parameter = find_parameter(macro, token);
        count_bytes(macros, (SpWord){.text = "", .line = line});
        if (parameter < 0 && !sp_token_is(token, "##"))
            add_word(macros, words, (SpWord){.text = token->text, .line = line}, is_pasted);
        if (parameter < 0)
            continue;
        GArray *given = arguments->pdata[parameter];
        g_autoptr(GArray) argument = is_pasted || sp_token_is(token->next, "##")
                                         ? g_array_ref(given)
                                         : sp_macros_expand_words(macros, given);
        for (guint i = 0; i < argument->len; i++) {
            SpWord word = g_array_index(argument, SpWord, i);
            word.line = line;
            add_word(macros, words, word, is_pasted && i == 0);
        }
    }
    return words;
}

// Puts the macro's expansion back into the input; false if `name` turns out not to call it.
static bool call(SpMacros *macros, Stream *stream, Macro *macro, SpWord name)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    if (macro->parameters) {
        Pending next = {take(macros, stream), NULL};
        if (!is(next.word, "(")) {
            g_array_append_val(stream->pending, next);
            return false;
        }
        read_arguments(macros, stream, macro, name, arguments);
    }
    g_autoptr(GArray) words = substitute(macros, macro, arguments, name.line);
    macro->is_expanding = true;
    g_array_append_vals(stream->pending, &(Pending){.ends = macro}, 1);
    push(macros, stream, words);
    return true;
}

static GArray *expand(SpMacros *macros, Stream *stream)
{
    GArray *words = g_array_new(false, false, sizeof(SpWord));
    macros->depth++;
    for (SpWord word; (word = take(macros, stream)).text;) {
        Macro *macro = g_hash_table_lookup(macros->by_name, word.text);
        word.is_final |= macro && macro->is_expanding;
        if (macros->depth > DEEPEST_CALL)
            sp_macros_fail(macros, word.line, "macros are nested past the limit of %d",
                           DEEPEST_CALL);
        else if (!macro || word.is_final || !call(macros, stream, macro, word))
            g_array_append_val(words, word);
    }
    macros->depth--;
    return words;
}

GArray *sp_macros_expand(SpMacros *macros, SpWord (*read)(void *data), void *data)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Pending));
    return expand(macros, &(Stream){pending, read, data});
}

GArray *sp_macros_expand_words(SpMacros *macros, const GArray *words)
{
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Pending));
    Stream stream = {.pending = pending};
    push(macros, &stream, words);
    return expand(macros, &stream);
}
