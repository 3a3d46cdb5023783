// Stands in for webp.c in a build without libwebp, so that asking for WebP explains itself.
#include "encode/formats.h"

static bool probe(const char *codec G_GNUC_UNUSED, GError **error)
{
    return sp_fail_run(error, "this build lacks webp; install libwebp (Debian: libwebp-dev) and "
                              "build with -Dwebp=enabled");
}

const SpFormat sp_format_webp = {
    .name = "webp",
    .can_be_still = true,
    .can_animate = true,
    .has_quality = true,
    .can_have_alpha = true,
    .max_side_px = INT_MAX,
    .probe = probe,
};
