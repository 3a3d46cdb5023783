// Every option, declared once. The command line, presets, --help, the completions and the presets'
// schema all read this table.
#pragma once

#include "job/request.h"

// Where an option may be given.
enum {
    SP_IN_RENDER = 1 << 0,
    SP_IN_BATCH = 1 << 1,
    SP_IN_BUNDLE = 1 << 2,
    SP_IN_SHOW = 1 << 3,
    SP_IN_LIST = 1 << 4,
    SP_IN_DOCTOR = 1 << 5,
    SP_IN_PRESET = 1 << 6,
};

struct SpOption {
    const char *name;
    char letter;
    const char *value_name; // NULL for a flag; FILE and DIR are paths; NAME=... is an assignment
    const char *help;
    unsigned places;
    const char *const *choices; // closed by NULL
    // Parses a value into `field`, which lies at `offset` in the request.
    bool (*set)(const SpOption *option, const char *text, void *field, GError **error);
    size_t offset;
    double min, max;
};

// Closed by an entry with no name.
extern const SpOption sp_options[];

// Finds an option that may be given in `place`. `prefix` is how its name is written there.
const SpOption *sp_option_find(const char *name, unsigned place, const char *prefix,
                               GError **error);

// Whether giving it twice adds up.
bool sp_option_repeats(const SpOption *option);

// Applies an array of SpSetting from one place, over those from earlier places.
bool sp_options_apply(SpRequest *request, const GArray *settings, const char *prefix,
                      GError **error);

// Frees the texts and lists of texts that options were parsed into.
void sp_options_clear(SpRequest *request);
