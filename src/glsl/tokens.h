// GLSL as a list of tokens that can be edited and written back. Parsing is left to the driver.
#pragma once

#include "glsl/code.h"

typedef struct SpToken SpToken;
struct SpToken {
    const char *text;         // a name, a number or an operator; empty past either end
    SpToken *previous, *next; // never NULL
    SpToken *partner;         // the matching ( ) [ or ]; otherwise the empty token
    int line;                 // from 1
    int braces;               // how many are open before it
    bool in_brackets;         // inside ( ) or [ ]
    bool is_spaced;           // white space comes before it
    GSList *before, *after;   // edits, the last one first
    const char *replacement;  // or NULL
};

typedef struct {
    SpToken *list; // closed by the empty token
    GStringChunk *strings;
    GArray *origins; // of the lines that were read
} SpTokens;

SpTokens sp_tokens_read(const SpCode *code);
void sp_tokens_clear(SpTokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpTokens, sp_tokens_clear)

// Edits take effect only when the tokens are written, so all of them see the code as it was read.
// What is prepended or appended later goes further from the token.
void sp_token_insert(SpTokens *tokens, SpToken *token, bool is_after, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
#define sp_token_prepend(tokens, token, ...) sp_token_insert(tokens, token, false, __VA_ARGS__)
#define sp_token_append(tokens, token, ...) sp_token_insert(tokens, token, true, __VA_ARGS__)
// Replaces the tokens from `first` to `last`. `text` must outlive the tokens.
void sp_token_replace(SpToken *first, const SpToken *last, const char *text);

// Adds the edited tokens to `to`. Each line keeps its origin.
void sp_tokens_write(const SpTokens *tokens, SpCode *to);

// Whether the token is one of the space-separated `words`.
bool sp_token_is(const SpToken *token, const char *words);
bool sp_token_is_name(const SpToken *token);
// The value of a number, which may be octal or hexadecimal; NaN for any other word.
double sp_token_number(const SpToken *token);
// A scalar, vector or matrix.
bool sp_token_is_plain_type(const SpToken *token);

// Outside every function, block and bracket.
bool sp_token_is_global(const SpToken *token);
// Whether nothing but "highp" comes before it in its statement.
bool sp_token_starts_statement(const SpToken *token);

// The token after this one and after the length, if any, in "a[3]".
SpToken *sp_token_after_array(const SpToken *token);
// The opening bracket in "float a[3]" or "float[3] a", or NULL.
const SpToken *sp_token_array_bracket(const SpToken *type, const SpToken *name);
// The text between that bracket and its closing one; NULL if it is very long.
char *sp_token_array_length(const SpToken *bracket);
// The comma, semicolon, brace or closing bracket that ends the expression from `first` on.
SpToken *sp_token_end_of_expression(const SpToken *first);

// The type in a declaration, given the storage qualifier before it; or the empty token.
SpToken *sp_token_type_after(const SpToken *qualifier);
// Given a name in "float a = f(x, y), b;", the next name declared, or the empty token.
SpToken *sp_token_next_declared(const SpToken *name);
