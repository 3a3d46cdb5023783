#include "base/module.h"

#include <dlfcn.h>

#include "base/error.h"

static void *load_once(void *data)
{
    SpModule *module = data;
    // Never closed: libraries leave threads, types and exit handlers behind.
    void *library = dlopen(module->file, RTLD_LAZY | RTLD_LOCAL);
    void *exported = library ? dlsym(library, module->symbol) : NULL;
    module->problem = exported ? NULL : g_strdup(dlerror());
    return exported;
}

const void *sp_module_load(SpModule *module, GError **error)
{
    const void *exported = g_once(&module->once, load_once, module);
    if (!exported)
        sp_fail_run(error, "%s (%s); %s", module->needed_for, module->problem, module->remedy);
    return exported;
}
