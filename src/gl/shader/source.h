// A user's shader as a source, run by WebGL's rules.
#pragma once

#include "gl/context.h"
#include "gl/source.h"
#include "glsl/webgl/alpha.h"

// The version of GLES that the shader's context needs: 2 or 3.
int sp_shader_es_version(const SpShader *shader);

// `values` holds NAME=VALUE strings for its uniforms; of two for one name, the later wins. The
// context and the shader outlive the source.
SpSource *sp_shader_source_new(SpContext *context, SpShader *shader, const GPtrArray *values,
                               SpCompositing compositing, GError **error);

// For `show`: a JSON array of {"name", "type", "default", "help"} strings, one for each uniform.
// "default" is null for one that must be set.
json_t *sp_shader_describe(SpContext *context, SpShader *shader, const GPtrArray *values,
                           GError **error);
