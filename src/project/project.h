// A project file: the assets of a site, each a command with its look and options.
#pragma once

#include "job/preset.h"

#define SP_PROJECT_NAME "shaderpress.json"

enum { SP_PROJECT_VERSION = 1, SP_MAX_PROJECT_ASSETS = 10000 };

typedef struct {
    const char *command;
    unsigned place; // the command's; see job/options.h
    char *label;    // names it in messages
    json_t *keys;   // its own, over the defaults that its command takes
    json_t *own_keys;
    char *look;
    SpSettings settings;
    SpRequest *request;
} SpProjectAsset;

// Returns an array of SpProjectAsset, whose paths start from the current folder. `name` is the
// file's, for errors. Each request also gets `run_settings`, an array of SpSetting.
GArray *sp_project_parse(const char *text, const char *name, const GArray *run_settings,
                         GError **error);

static inline SpProjectAsset *sp_project_asset_at(const GArray *assets, guint index)
{
    return &g_array_index(assets, SpProjectAsset, index);
}
