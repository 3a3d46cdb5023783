// Compares the bundle on disk with the one that was asked for. It needs no device.
#pragma once

#include "web/bundle.h"
#include "web/folder.h"

// Appends "PATH: why" to `faults` for each file that is missing or stale, and lists the bundle's
// `edited` texts. One that was edited passes as long as it still belongs to this bundle.
void sp_bundle_check(SpBundle *bundle, GPtrArray *faults);

// The same, for a folder that is open.
void sp_bundle_check_folder(SpBundle *bundle, const SpFolder *folder, GPtrArray *faults);

// Whether the folder's manifest was written for this very request.
bool sp_bundle_is_listed(const SpBundle *bundle, const SpFolder *folder);
