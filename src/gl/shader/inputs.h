// Giving compiled passes the values and images that the user supplied, and naming what is missing.
#pragma once

#include "gl/shader/program.h"

// NAME=VALUE strings: the defaults in the shader's file, then `values`, which may be NULL.
// A name that no pass declares, or a value outside a declared range, is an error.
GPtrArray *sp_inputs_gather(const SpShader *shader, const GPtrArray *programs,
                            const GPtrArray *values, GError **error);

// Sets every uniform and sampler that the program reads.
bool sp_inputs_connect(SpProgram *program, const GPtrArray *assignments, GError **error);

// What sp_shader_describe() returns.
json_t *sp_inputs_describe(const GPtrArray *programs, const GPtrArray *values);
