#include "base/assets.h"

#include <string.h>

const SpAsset *sp_asset_find(const char *path)
{
    for (const SpAsset *asset = sp_asset_table; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}
