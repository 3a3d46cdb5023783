// Colour profiles, which say what colours an image's numbers stand for.
#pragma once

#include "frame/plane.h"

typedef struct SpProfile SpProfile;

// Each of these gives NULL for a description that is damaged or not understood. A browser ignores
// such a profile too.
SpProfile *sp_profile_from_icc(const uint8_t *data, size_t size);
// `xy` holds x and y of white, red, green and blue, or is NULL for those of sRGB.
SpProfile *sp_profile_from_gamma(double gamma, const double xy[8]);
// Takes the code points of ITU-T H.273.
SpProfile *sp_profile_from_cicp(int primaries, int transfer);

void sp_profile_free(SpProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpProfile, sp_profile_free)

typedef enum { SP_STORED_RGB, SP_STORED_GRAY, SP_STORED_CMYK } SpStoredAs;

// Converts an RGBA8 plane to sRGB in place, and leaves its alpha. Nothing changes if the profile is
// a variant of sRGB, or is for other channels than the file stored.
void sp_profile_apply(SpProfile *profile, SpStoredAs stored, SpPlane *image);
