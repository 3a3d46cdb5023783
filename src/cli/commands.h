// The commands, one file each.
#pragma once

#include "cli/goal.h"

typedef struct {
    const char *name;
    const char *usage, *help;
    unsigned place; // see job/options.h
    bool takes_look;
    bool (*run)(const SpRequest *request, GError **error);
    bool may_omit_word;  // its look, or its operand
    const char *operand; // describes the word that it takes in place of a look, or is NULL
} SpCommand;

// Closed by an entry with no name.
extern const SpCommand sp_commands[];

bool sp_render_command(const SpRequest *request, GError **error);
bool sp_batch_command(const SpRequest *request, GError **error);
bool sp_bundle_command(const SpRequest *request, GError **error);
bool sp_explore_command(const SpRequest *request, GError **error);
bool sp_build_command(const SpRequest *request, GError **error);
bool sp_import_command(const SpRequest *request, GError **error);
bool sp_list_command(const SpRequest *request, GError **error);
bool sp_show_command(const SpRequest *request, GError **error);
bool sp_doctor_command(const SpRequest *request, GError **error);
