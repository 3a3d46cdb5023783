// One importer for each kind of file that describes passes. Each fills an empty shader.
#pragma once

#include "glsl/plan.h"

bool sp_import_plain(SpShader *shader, SpGlslFile file, GError **error);
bool sp_import_shadertoy(SpShader *shader, SpGlslFile file, GError **error);

bool sp_is_isf(SpGlslFile file);
bool sp_import_isf(SpShader *shader, SpGlslFile file, GError **error);

bool sp_is_vscode(SpGlslFile file);
bool sp_import_vscode(SpShader *shader, SpGlslFile file, GError **error);

// A preset's "passes".
bool sp_import_preset(SpShader *shader, const json_t *passes, const char *dir, GError **error);

// The string under `key`, or "".
static inline const char *sp_json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
