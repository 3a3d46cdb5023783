// A bundle's folder, which may hold the site's own files too. Its manifest says which are ours.
// New files wait under temporary names until all are whole.
#pragma once

#include "base/text.h"
#include "file/claim.h"
#include "file/file.h"

#define SP_MANIFEST_NAME "manifest.json"

typedef struct SpFolder SpFolder;

// Reads the manifest, if there is one. A run that will write gives its `claims`: the folder is then
// created, and any other run that is writing it is waited for.
SpFolder *sp_folder_open(const char *path, SpClaims *claims, GError **error);

// The same for a rehearsal, which claims files but creates and stages nothing.
SpFolder *sp_folder_rehearse(const char *path, SpClaims *claims, GError **error);
void sp_folder_free(SpFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpFolder, sp_folder_free)

// The earlier manifest, or NULL.
const json_t *sp_folder_manifest(const SpFolder *folder);

// The entry among its files whose `key` is `value`, or NULL.
json_t *sp_folder_find(const SpFolder *folder, const char *key, const char *value);

// The path of an entry's file. The caller frees it.
char *sp_folder_path(const SpFolder *folder, const json_t *entry);

// Whether the file is what its entry says. A text may have either line ending.
bool sp_folder_holds(const SpFolder *folder, const json_t *entry);

// Who wrote the file called `name`, by the earlier manifest.
SpOrigin sp_folder_origin(const SpFolder *folder, const char *name);

// Claims a path that is to hold a regular file, and refuses one that never could.
bool sp_folder_claim(const SpFolder *folder, const char *path, SpOrigin origin, GError **error);

// The same for the file called `name` in the folder.
bool sp_folder_claim_name(const SpFolder *folder, const char *name, GError **error);

// Takes a finished file, and puts it in place on commit. Files go in the order given.
void sp_folder_stage(SpFolder *folder, SpFile *draft);

// Claims `path` and stages `text` for it, unless it is there already.
bool sp_folder_stage_text(SpFolder *folder, const char *path, SpOrigin origin, const char *text,
                          GError **error);

// Settles the claims, places the staged files and then the manifest, and removes what only the
// earlier one lists.
bool sp_folder_commit(SpFolder *folder, const json_t *manifest, GError **error);

// The SHA-256 of a regular file, or NULL. The caller frees it.
char *sp_checksum_of_file(const char *path);

// As long as a fingerprint. The caller frees it.
char *sp_short_checksum(const char *text);

// The entry in an array whose `key` is `value`, or NULL.
json_t *sp_entries_find(const json_t *files, const char *key, const char *value);

// Of the names in an array of entries, so that one that was taken out is missed.
char *sp_entries_checksum(const json_t *files);
