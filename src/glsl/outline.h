// What can be told of a shader from its words alone.
#pragma once

#include "glsl/code.h"

typedef struct {
    char *type;
    int length; // of an array that gives it as a number; else 0
} SpDeclaration;

typedef struct {
    int version; // 0 if it has no #version
    bool has_main;
    bool has_three_chunk;
    GHashTable *names;    // every name in it, and how often it occurs
    GHashTable *uniforms; // SpDeclaration by name
    SpOrigin sine_hash;   // the first that is used; it lasts as long as the code
} SpOutline;

// Names and uniforms count on either side of an #if. Even if `error` is set, as by sp_preprocess(),
// the outline must be cleared.
SpOutline sp_outline_make(const SpCode *defines, const SpCode *code, GError **error);
void sp_outline_clear(SpOutline *outline);

int sp_outline_count(const SpOutline *outline, const char *name);
bool sp_outline_mentions(const SpOutline *outline, const char *name);
// The declaration of a uniform, or of the array or structure that "lights[1].color" is part of.
const SpDeclaration *sp_outline_uniform(const SpOutline *outline, const char *name);
