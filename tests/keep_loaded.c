// Linked into sanitized builds. LeakSanitizer can match leaks.supp only against libraries that are
// still loaded at exit, and Mesa unloads its driver.
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
