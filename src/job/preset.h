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

// A project file is read in the same way, with what follows.

// Options, and the texts that their values point to.
typedef struct {
    GArray *list; // of SpSetting
    GStringChunk *texts;
} SpSettings;

SpSettings sp_settings_new(void);
void sp_settings_clear(SpSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpSettings, sp_settings_clear)

// Adds a key's value as it would be typed. A path in it starts from `dir`, unless that is NULL.
bool sp_settings_add(SpSettings *into, const SpOption *option, json_t *value, const char *dir,
                     GError **error);

// Programs write null for a value that they leave out.
void sp_drop_nulls(json_t *object);

// A key as the option table spells it. The caller frees it.
char *sp_key_name(const char *key);

// Whether a key is only for people and editors, as "description" is.
bool sp_key_is_remark(const char *key);

// Refuses a `version` other than `known`, unless it is NULL. `noun` is the kind of file.
bool sp_check_version(const json_t *version, const char *noun, int known, GError **error);
