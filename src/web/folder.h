// A bundle's folder, which may hold the site's own files too. Its manifest says which are ours.
// New files wait under temporary names until all are whole.
#pragma once

#include "base/text.h"
#include "run/file.h"

#define SP_MANIFEST_NAME "manifest.json"

typedef struct SpFolder SpFolder;

// Reads the manifest, if there is one. With `will_write` it creates the folder, waits for any other
// run that is writing it, and refuses a manifest that is not a bundle's.
SpFolder *sp_folder_open(const char *path, bool will_write, GError **error);
void sp_folder_free(SpFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpFolder, sp_folder_free)

// The earlier manifest, or NULL.
const json_t *sp_folder_manifest(const SpFolder *folder);

// The entry among its files whose `key` is `value`, or NULL.
json_t *sp_folder_find(const SpFolder *folder, const char *key, const char *value);

// The path of an entry's file. The caller frees it.
char *sp_folder_path(const SpFolder *folder, const json_t *entry);

// Whether the file is what its entry says.
bool sp_folder_holds(const SpFolder *folder, const json_t *entry);

// Refuses, as an input error, to replace a file at `path` unless it `is_ours`.
bool sp_folder_claim(const char *path, bool is_ours, GError **error);

// Takes a finished file, and puts it in place on commit. Files go in the order given.
void sp_folder_stage(SpFolder *folder, SpFile *draft);

// Places the staged files, then the manifest, then removes what only the earlier one lists.
bool sp_folder_commit(SpFolder *folder, const json_t *manifest, GError **error);

// The SHA-256 of a regular file, or NULL. The caller frees it.
char *sp_checksum_of_file(const char *path);
