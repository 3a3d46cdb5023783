// Presets: JSON objects of options, built in or the user's, that can extend one another.
#pragma once

#include "job/request.h"

enum { SP_PRESET_VERSION = 1, SP_MAX_PRESET_DEPTH = 16, SP_MAX_PRESET_BYTES = 1 << 20 };

// What a preset draws: a built-in look, a shader file, or several passes.
typedef struct {
    json_t *look;
    char *shader_path;
    json_t *passes;
    char *passes_dir;
} SpSubject;

void sp_subject_clear(SpSubject *subject);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpSubject, sp_subject_clear)

// Resolves LOOK: a built-in's name, a preset file, or a shader file. It applies the options of
// each preset on the way to `request`.
bool sp_preset_load(const char *look, SpRequest *request, SpSubject *subject, GError **error);

// The names of the built-in presets.
GStrv sp_preset_names(void);
