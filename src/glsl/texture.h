// Giving samplers their images.
#pragma once

#include "glsl/plan.h"

// Gives `sampler` what "SOURCE[,SETTING]..." names: a buffer, a file found from `dir`, or a
// built-in image.
bool sp_texture_assign(SpShader *shader, SpPass *pass, const char *sampler, const char *text,
                       const char *dir, GError **error);

// Applies one --texture option: [PASS.]NAME=SOURCE[,SETTING]...
bool sp_texture_apply_option(SpShader *shader, const char *option, GError **error);

// Changes `sampling` as a word such as "nearest" or "wrap=repeat" says; false for any other.
bool sp_sampling_set(SpSampling *sampling, const char *setting);

// A built-in image, which the shader owns. NULL for an unknown name.
SpPlane *sp_texture_builtin(SpShader *shader, const char *name);

// Fails unless the pass has such a sampler.
bool sp_texture_check_sampler(const SpPass *pass, const char *sampler, GError **error);

// Gives a sound or keyboard input the image that it has when nothing is played or pressed.
// The waveform, if any, is the last row.
void sp_input_silence(SpShader *shader, SpInput *input, const char *sampler, SpSize size,
                      bool has_waveform);
