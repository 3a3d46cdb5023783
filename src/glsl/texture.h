// Giving samplers their images.
#pragma once

#include "glsl/plan.h"

// Gives `sampler` what "SOURCE[,SETTING]..." names: a buffer, a file found from `dir`, or a
// built-in image.
bool sp_texture_assign(SpShader *shader, SpPass *pass, const char *sampler, const char *text,
                       const char *dir, GError **error);

// Takes in one --texture option: [PASS.]NAME=SOURCE[,SETTING]...
bool sp_texture_apply_option(SpShader *shader, const char *option, GError **error);

// Changes `sampling` as a word such as "nearest" or "wrap=repeat" says; false for any other.
bool sp_sampling_set(SpSampling *sampling, const char *setting);

// A new reference to a built-in image, which is made only once. NULL for an unknown name.
SpPlane *sp_texture_builtin(SpShader *shader, const char *name);

// Fails unless the pass has such a sampler.
bool sp_texture_check_sampler(const SpPass *pass, const char *sampler, GError **error);

// Gives an input that stands for sound or keys its image at rest. A waveform is the last row.
void sp_input_silence(SpInput *input, const char *sampler, SpSize size, bool has_waveform);
