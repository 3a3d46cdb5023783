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

// Names and uniforms count on either side of an #if.
SpOutline sp_outline_make(const SpCode *defines, const SpCode *code);
void sp_outline_clear(SpOutline *outline);

bool sp_outline_mentions(const SpOutline *outline, const char *name);
// The declaration of a uniform, or of the array or structure that "lights[1].color" is part of.
const SpDeclaration *sp_outline_uniform(const SpOutline *outline, const char *name);
