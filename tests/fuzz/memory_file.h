// Lets a fuzzer hand its input to code that takes a path.
#pragma once

#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The path of a file that holds `text` until the next call.
static inline const char *memory_file(const char *text)
{
    static int file;
    static char path[32];
    if (!*path) {
        file = memfd_create("shader", 0);
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    }
    g_assert_cmpint(ftruncate(file, 0), ==, 0);
    g_assert_cmpint(pwrite(file, text, strlen(text), 0), ==, strlen(text));
    return path;
}
