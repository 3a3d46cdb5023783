// Every option, declared once. The command line, presets, --help, the completions, the presets'
// schema and the fingerprints of files all read this table.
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
    SP_IN_IMPORT = 1 << 7,
    SP_IN_EXPLORE = 1 << 8,
    SP_IN_BUILD = 1 << 9,
    // A project's asset takes the options of its command, but for those of the build itself.
    SP_IN_ASSET = SP_IN_RENDER | SP_IN_BATCH | SP_IN_BUNDLE,
};

// What an option can change, and so which files it makes stale.
typedef enum {
    SP_AFFECTS_FIELD = 1 << 0,    // what is shaded, which outputs can share if it is the same
    SP_AFFECTS_COLORS = 1 << 1,   // the colours that a field is given, and what is laid over it
    SP_AFFECTS_MOTION = 1 << 2,   // the frames after the first
    SP_AFFECTS_ENCODING = 1 << 3, // how pictures become bytes
    SP_AFFECTS_PAGE = 1 << 4,     // a bundle as a whole
    SP_AFFECTS_RUN = 1 << 5,      // nothing that a file holds
} SpAffects;

typedef struct {
    bool (*parse)(const SpOption *option, const char *text, void *field, GError **error);
    // Appends the resolved value, in a form that is the same on any machine and for any spelling.
    void (*print)(const void *field, GString *text);
    // Whether a preset's value names a file, which would be at `resolved`. NULL if it never does.
    bool (*is_path)(const char *text, const char *resolved);
    void (*clear)(void *field); // or NULL
    bool repeats;               // giving the option twice adds up
} SpOptionType;

struct SpOption {
    const char *name;
    char letter;
    const char *value_name; // NULL for a flag; FILE and DIR are paths; NAME=... is an assignment
    const char *help;
    unsigned places;
    const char *const *choices; // closed by NULL
    const SpOptionType *type;
    size_t offset;          // of the parsed value, in an SpRequest
    size_t resolved_offset; // of what is printed, in an SpJob
    SpAffects affects;
    double min, max;
};

// Closed by an entry with no name.
extern const SpOption sp_options[];

// Finds an option that may be given in `place`. `prefix` is how its name is written there.
const SpOption *sp_option_find(const char *name, unsigned place, const char *prefix,
                               GError **error);

// Whether its value can be the name of a file or folder.
bool sp_option_takes_path(const SpOption *option);

// Applies an array of SpSetting from one place, over those from earlier places.
bool sp_options_apply(SpRequest *request, const GArray *settings, const char *prefix,
                      GError **error);

// Appends a line for each option that affects one of `scopes`, for a fingerprint. The values come
// from `job`, or for SP_AFFECTS_PAGE from `request`. Either may be NULL if it is not needed.
void sp_options_describe(const SpRequest *request, const SpJob *job, unsigned scopes,
                         GString *text);

// Frees the texts and lists of texts that options were parsed into.
void sp_options_clear(SpRequest *request);
