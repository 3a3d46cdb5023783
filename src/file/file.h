// Puts files in place. A file is written under a temporary name in its folder and renamed once it
// is whole. The writer holds a lock on it, which is how a later run tells what a killed one left.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct SpFile SpFile;

// Creates missing folders, and follows a symbolic link. "-" is standard output; that, a device and
// a named pipe are written directly.
SpFile *sp_file_open(const char *path, GError **error);
FILE *sp_file_stream(const SpFile *file);

// Flushes it, and gives its size: 0 for one that is written directly.
bool sp_file_measure(SpFile *file, size_t *bytes, GError **error);

// Where a flushed file can be read until it is committed.
const char *sp_file_draft_path(const SpFile *file);

// Changes the name that it will get to another in the same folder.
void sp_file_retarget(SpFile *file, const char *path);

// Gives it its name.
bool sp_file_commit(SpFile *file, GError **error);

// Discards it, unless it was committed.
void sp_file_free(SpFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpFile, sp_file_free)

// Opens, writes and flushes.
SpFile *sp_file_draft(const char *path, const void *data, size_t size, GError **error);

// The same, and commits.
bool sp_file_write(const char *path, const void *data, size_t size, GError **error);

// Whether `path` is an open descriptor such as standard output, a device or a named pipe.
bool sp_file_is_stream(const char *path);

// Whether what is written to `path` would mix with standard output, whatever it is called.
bool sp_file_is_standard_output(const char *path);

// The contents of a readable, regular file, or NULL.
GMappedFile *sp_file_map(const char *path);

// Refuses, as an input error, a path that is a folder or that this run has read.
bool sp_file_check_path(const char *path, GError **error);

// Removes the temporary files that no running process holds from the folder of `path`. Each folder
// is looked at once.
void sp_files_sweep(const char *path);

// For a process that is about to end: removes its temporary files, and blocks all other calls.
void sp_files_abandon(void);
