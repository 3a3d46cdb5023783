// GLSL as a list of words that can be edited and written back. Macros are not expanded and both
// sides of an #if are there: parsing is left to the driver.
#pragma once

#include "glsl/code.h"

typedef struct SpToken SpToken;
struct SpToken {
    const char *text; // a name, a number or one other character; empty past either end
    // Code links to code across directives, and a directive is a list of its own. Never NULL.
    SpToken *previous, *next;
    SpToken *partner; // of a bracket; the empty token if it has none
    int line;         // from 1
    int braces;       // how many are open before it
    bool is_spaced, in_directive, in_parentheses, is_conditional;
};

typedef struct {
    SpToken *list; // in the order written, and closed by the empty token
    GStringChunk *strings;
} SpTokens;

SpTokens sp_tokens_read(const SpCode *code);
void sp_tokens_clear(SpTokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpTokens, sp_tokens_clear)

// Replaces a token's text. A "\n" in it starts another line of the same origin.
void sp_tokens_edit(SpTokens *tokens, SpToken *token, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Blanks the tokens from `first` to `last`.
void sp_token_erase(SpToken *first, const SpToken *last);

// Adds the tokens to `to`, with the origins that they have in `from`.
void sp_tokens_write(const SpTokens *tokens, const SpCode *from, SpCode *to);

// Whether the token is one of the space-separated `words`.
bool sp_token_is(const SpToken *token, const char *words);
bool sp_token_is_name(const SpToken *token);
// A scalar, vector or matrix.
bool sp_token_is_plain_type(const SpToken *token);
// Whether nothing but "highp" comes before it in its statement.
bool sp_token_starts_statement(const SpToken *token);

// Outside every function, block and directive.
bool sp_token_is_global(const SpToken *token);

// The type in a declaration, given the storage qualifier before it.
SpToken *sp_token_type_after(const SpToken *qualifier);

// Given a name in "float a = f(x, y), b;", the next name declared, or the empty token.
SpToken *sp_token_next_declared(const SpToken *name);
