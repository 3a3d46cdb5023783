#pragma once

#include <sched.h>

// The cores that this process may run on. GLib 2.74 counts all of the machine's, even under taskset
// or in a container that is pinned to a few.
static inline int sp_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}
