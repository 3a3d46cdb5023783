// Code that needs a library which is slow to load lives in a module, which loads on first use.
#pragma once

#include <glib.h>

// Set the first four members, and leave the rest zero.
typedef struct {
    const char *file, *symbol;
    const char *needed_for, *remedy; // for the error
    GOnce once;
    char *problem;
} SpModule;

// What the module exports as its symbol. Safe on any thread.
const void *sp_module_load(SpModule *module, GError **error);
