#include "glsl/preprocess/preprocess.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "glsl/preprocess/formula.h"
#include "glsl/preprocess/include.h"
#include "glsl/preprocess/macros.h"

typedef enum { TAKING, SEEKING, DONE } Branch;

typedef struct {
    Branch branch;
    int line;
} Condition;

typedef struct {
    const SpCode *code;
    const SpToken *next;
    SpMacros *macros;
    GArray *conditions;
} Reader;

static Condition *innermost(const Reader *reader)
{
    GArray *conditions = reader->conditions;
    return conditions->len ? &g_array_index(conditions, Condition, conditions->len - 1) : NULL;
}

static bool is_skipping(const Reader *reader)
{
    return innermost(reader) && innermost(reader)->branch != TAKING;
}

static bool evaluate(Reader *reader, const SpToken *first, const SpToken *end)
{
    int line = first[-1].line;
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(SpWord));
    for (const SpToken *token = first; token < end; token++) {
        SpWord word = {.text = token->text, .line = line};
        if (sp_token_is(token, "defined")) {
            bool has_brackets = sp_token_is(token->next, "(");
            const SpToken *name = has_brackets ? token->next->next : token->next;
            word.text = g_hash_table_contains(reader->macros->by_name, name->text) ? "1" : "0";
            token = name + has_brackets;
        }
        g_array_append_val(words, word);
    }
    g_autoptr(GArray) expanded = sp_macros_expand_words(reader->macros, words);
    g_autoptr(GString) formula = g_string_new(NULL);
    for (guint i = 0; i < expanded->len; i++) {
        const SpToken word = {.text = g_array_index(expanded, SpWord, i).text};
        double number = sp_token_is_name(&word) ? 0 : sp_token_number(&word);
        if (isnan(number))
            g_string_append_printf(formula, " %s", word.text);
        else
            g_string_append_printf(formula, " %.17g", number);
    }
    double value = 0;
    if (!sp_formula_evaluate(formula->str, NULL, &value))
        sp_macros_fail(reader->macros, line, "cannot work out this condition");
    return value != 0;
}

static Branch choose(Reader *reader, const SpToken *keyword, const SpToken *end)
{
    bool is_taken = true;
    if (sp_token_is(keyword, "if elif"))
        is_taken = evaluate(reader, keyword + 1, end);
    else if (sp_token_is(keyword, "ifdef ifndef"))
        is_taken = g_hash_table_contains(reader->macros->by_name, keyword->next->text) ==
                   sp_token_is(keyword, "ifdef");
    return is_taken ? TAKING : SEEKING;
}

static void follow_condition(Reader *reader, const SpToken *keyword, const SpToken *end)
{
    Condition *open = innermost(reader);
    if (sp_token_is(keyword, "if ifdef ifndef")) {
        Condition inner = {is_skipping(reader) ? DONE : choose(reader, keyword, end),
                           keyword->line};
        g_array_append_val(reader->conditions, inner);
    } else if (!open) {
        sp_macros_fail(reader->macros, keyword->line, "#%s has no #if", keyword->text);
    } else if (sp_token_is(keyword, "endif")) {
        g_array_set_size(reader->conditions, reader->conditions->len - 1);
    } else {
        open->branch = open->branch == SEEKING ? choose(reader, keyword, end) : DONE;
    }
}

static void run_directive(Reader *reader, const SpToken *keyword, const SpToken *end)
{
    if (sp_token_is(keyword, "if ifdef ifndef elif else endif")) {
        follow_condition(reader, keyword, end);
    } else if (is_skipping(reader) || sp_token_is(keyword, "version extension pragma")) {
        return;
    } else if (sp_token_is(keyword, "error")) {
        g_autoptr(GString) message = g_string_new(NULL);
        for (const SpToken *word = keyword + 1; word < end; word++)
            g_string_append_printf(message, "%s%s", word->is_spaced ? " " : "", word->text);
        sp_macros_fail(reader->macros, keyword->line, "%s", message->str);
    } else if (!sp_token_is(keyword, "define undef")) {
        sp_macros_fail(reader->macros, keyword->line, "unknown directive #%s", keyword->text);
    } else if (keyword + 1 == end || !sp_token_is_name(keyword + 1)) {
        sp_macros_fail(reader->macros, keyword->line, "#%s needs a name", keyword->text);
    } else if (sp_token_is(keyword, "undef")) {
        g_hash_table_remove(reader->macros->by_name, keyword[1].text);
    } else {
        bool is_fixed = !sp_code_origin(reader->code, keyword->line).file.name;
        sp_macros_define(reader->macros, keyword + 1, end, is_fixed);
    }
}

static SpWord read_word(void *data)
{
    Reader *reader = data;
    while (*reader->next->text) {
        const SpToken *token = reader->next++;
        if (sp_token_is(token, "#") && token->previous->line != token->line) {
            while (reader->next->line == token->line)
                reader->next++;
            if (reader->next > token + 1)
                run_directive(reader, token + 1, reader->next);
        } else if (!is_skipping(reader)) {
            return (SpWord){.text = token->text, .line = token->line};
        }
    }
    if (innermost(reader))
        sp_macros_fail(reader->macros, innermost(reader)->line, "this #if has no #endif");
    return (SpWord){0};
}

// Mesa treats a character outside ASCII, such as a typographic minus, as the end of the file.
static void check_characters(SpMacros *macros, const GArray *words)
{
    for (guint i = 0; i < words->len; i++) {
        const SpWord *word = &g_array_index(words, SpWord, i);
        if (!g_str_is_ascii(word->text)) {
            g_autofree char *valid = g_utf8_make_valid(word->text, -1);
            sp_macros_fail(macros, word->line, "syntax error: '%s' is not ASCII", valid);
            return;
        }
    }
}

static void write_words(const GArray *words, const SpCode *from, SpCode *to)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        const SpWord *word = &g_array_index(words, SpWord, i);
        if (g_str_equal(word->text, "__LINE__")) // the driver would count our lines too
            g_string_append_printf(line, " %d", sp_code_origin(from, word->line).line);
        else
            g_string_append(g_string_append_c(line, ' '), word->text);
        if (i + 1 < words->len && word[1].line == word->line)
            continue;
        sp_code_add_line(to, line->str, sp_code_origin(from, word->line));
        g_string_truncate(line, 0);
    }
}

bool sp_preprocess(const SpCode *code, int version, SpCode *to, GError **error)
{
    g_autoptr(SpCode) whole = sp_code_new();
    sp_code_printf(whole, "#define __VERSION__ %d", version);
    sp_code_add_webgl(whole, "predefined");
    sp_code_append(whole, code);

    g_auto(SpTokens) tokens = sp_tokens_read(whole);
    g_autoptr(SpMacros) macros = sp_macros_new();
    g_autoptr(GArray) conditions = g_array_new(false, false, sizeof(Condition));
    Reader reader = {whole, tokens.list, macros, conditions};
    g_autoptr(GArray) words = sp_macros_expand(macros, read_word, &reader);
    check_characters(macros, words);

    if (!macros->error) {
        write_words(words, whole, to);
        return true;
    }
    SpOrigin at = sp_code_origin(whole, macros->error_line);
    g_autofree char *directive = g_strconcat("#error ", macros->error, NULL);
    sp_code_add_line(to, directive, at);
    return !macros->is_too_large || !at.file.name ||
           sp_fail_input(error, "%s:%d: %s", at.file.name, at.line, macros->error);
}
