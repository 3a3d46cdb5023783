// A summary of a shader, made from its tokens without compiling it.
#pragma once

#include "glsl/code.h"

typedef struct {
    char type[65];
    int length; // of an array that gives it as a number; else 0
} SpDeclaration;

typedef struct {
    int version; // 0 if it has no #version
    bool has_main;
    bool has_long_loop;   // one that may have more than a few rounds
    bool has_three_chunk; // it includes one of shaders/webgl/three/
    GHashTable *names;    // every name in it, and how often it occurs
    GHashTable *uniforms; // SpDeclaration by name
    SpOrigin sine_hash;   // the first fract(sin(x) * LARGE) that is used, if any
} SpOutline;

// Names and uniforms are collected from every branch of an #if. It fails if the macros or an
// array are too large; the outline must be cleared even then.
bool sp_outline_init(SpOutline *outline, const SpCode *defines, const SpCode *code, GError **error);
void sp_outline_clear(SpOutline *outline);

int sp_outline_count(const SpOutline *outline, const char *name);
bool sp_outline_mentions(const SpOutline *outline, const char *name);
// The declaration of a uniform, or of the array or structure that "lights[1].color" is part of.
const SpDeclaration *sp_outline_uniform(const SpOutline *outline, const char *name);
