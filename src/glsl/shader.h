// A user's shader, read from its files into complete GLSL. Nothing here needs a GL context.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// What the user says that the shader's alpha means. See webgl/alpha.h.
typedef enum {
    SP_ALPHA_AS_IN_HOST,
    SP_ALPHA_SAID_IGNORED,
    SP_ALPHA_SAID_STRAIGHT,
    SP_ALPHA_SAID_PREMULTIPLIED,
} SpAlphaChoice;

typedef struct {
    const char *path; // a shader, a Shadertoy export or an ISF file; NULL if `passes` is given
    // A preset's "passes" value, or NULL, and the folder that its paths start from.
    const json_t *passes;
    const char *passes_dir;
    // Arrays of strings, as the options give them. Of two for one name, the later wins.
    const GPtrArray *defines;      // NAME or NAME=VALUE
    const GPtrArray *include_dirs; //
    const GPtrArray *textures;     // NAME=FILE[,SETTING]...
    const char *vertex;            // a vertex shader for the last pass, or NULL
    SpAlphaChoice alpha;
} SpShaderRequest;

typedef struct SpShader SpShader;

SpShader *sp_shader_load(const SpShaderRequest *request, GError **error);
void sp_shader_free(SpShader *shader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpShader, sp_shader_free)

// Whether a parsed JSON file is a Shadertoy export rather than a preset.
bool sp_shader_is_export(const json_t *json);

// A checksum of every file that was read, and of the NAME=VALUE strings in `values`. It does not
// depend on paths, on how a value is spelled, or on a value that a later one overrides.
char *sp_shader_digest(const SpShader *shader, const GPtrArray *values);

bool sp_shader_has_sine_hash(const SpShader *shader);

// Sentences for the summary, such as a warning about a sine hash. Compiling the shader adds more.
const GPtrArray *sp_shader_notes(const SpShader *shader);
