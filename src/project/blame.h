#pragma once

#include "project/project.h"

// Rewords a command's error for a project file: it then names the asset, and keys instead of
// options. Returns false.
bool sp_project_blame(const SpProjectAsset *asset, GError **error);
