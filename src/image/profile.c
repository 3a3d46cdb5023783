#include "image/profile.h"

#include <lcms2.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "color/color.h"

#define D65 0.3127, 0.3290

// x and y of white, red, green and blue, by H.273 code point.
static const double gamuts[][8] = {
    [1] = {D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06},                // sRGB
    [4] = {0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08},       // NTSC of 1953
    [5] = {D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06},                // PAL
    [6] = {D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},          // NTSC
    [7] = {D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},          // SMPTE 240M
    [8] = {0.310, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}, // film
    [9] = {D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046},          // BT.2020
    [11] = {0.314, 0.351, 0.680, 0.320, 0.265, 0.690, 0.15, 0.06},  // DCI-P3
    [12] = {D65, 0.680, 0.320, 0.265, 0.690, 0.15, 0.06},           // Display P3
    [22] = {D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077},         // EBU 3213
};

// ICC's parametric curve: (ax + b)^g from x = d on, and cx below.
typedef struct {
    double g, a, b, c, d;
} Curve;

// By H.273 code point. Those of video get the gamma of a television, 2.4, as in Chromium.
static const Curve curves[] = {
    [1] = {.g = 2.4, .a = 1},
    [4] = {.g = 2.2, .a = 1},
    [5] = {.g = 2.8, .a = 1},
    [6] = {.g = 2.4, .a = 1},
    [7] = {1 / 0.45, 1 / 1.1115, 0.1115 / 1.1115, 0.25, 0.0913},
    [8] = {.g = 1, .a = 1},
    [11] = {.g = 2.4, .a = 1},
    [13] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045},
    [14] = {.g = 2.4, .a = 1},
    [15] = {.g = 2.4, .a = 1},
    [17] = {.g = 2.6, .a = 1.0341},
};

SpProfile *sp_profile_from_icc(const uint8_t *data, size_t size)
{
    return cmsOpenProfileFromMem(data, (cmsUInt32Number)size);
}

static SpProfile *profile_of(Curve curve, const double xy[8])
{
    cmsCIExyY white = {xy[0], xy[1], 1};
    cmsCIExyYTRIPLE primaries = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    if (curve.g <= 0 || white.y <= 0)
        return NULL;
    enum { FIVE_PARAMETERS = 4 }; // Little CMS's number for this type of curve
    cmsToneCurve *tone = cmsBuildParametricToneCurve(
        NULL, FIVE_PARAMETERS, (double[]){curve.g, curve.a, curve.b, curve.c, curve.d});
    cmsHPROFILE profile =
        cmsCreateRGBProfile(&white, &primaries, (cmsToneCurve *[]){tone, tone, tone});
    cmsFreeToneCurve(tone);
    return profile;
}

SpProfile *sp_profile_from_gamma(double gamma, const double xy[8])
{
    return profile_of((Curve){.g = gamma, .a = 1}, xy ? xy : gamuts[1]);
}

SpProfile *sp_profile_from_cicp(int primaries, int transfer)
{
    if (primaries >= (int)G_N_ELEMENTS(gamuts) || transfer >= (int)G_N_ELEMENTS(curves))
        return NULL;
    return profile_of(curves[transfer], gamuts[primaries]);
}

void sp_profile_free(SpProfile *profile)
{
    if (profile)
        cmsCloseProfile(profile);
}

// How the profile reads an RGBA pixel, or 0 if it does not suit the image.
static cmsUInt32Number input_format(SpProfile *profile, SpStoredAs stored)
{
    switch (cmsGetColorSpace(profile)) {
    case cmsSigRgbData:
        return stored == SP_STORED_CMYK ? 0 : TYPE_RGBA_8;
    case cmsSigGrayData:
        return stored == SP_STORED_GRAY ? TYPE_GRAY_8 | EXTRA_SH(3) : 0;
    case cmsSigCmykData: // as in Chromium, the black has gone into the other inks; alpha adds none
        return stored == SP_STORED_CMYK ? TYPE_CMYK_8_REV : 0;
    default:
        return 0;
    }
}

// The many sRGB profiles in use differ by rounding, which shows most in a channel near zero.
static bool is_same_level(int a, int b)
{
    return abs(a - b) <= 1 ||
           fabs(sp_srgb_to_linear(a / 255.0) - sp_srgb_to_linear(b / 255.0)) < 0.001;
}

static bool changes_colors(cmsHTRANSFORM transform, SpStoredAs stored)
{
    enum { LEVELS = 16, GAP = 17 };
    for (int i = 0; i < LEVELS * LEVELS * LEVELS; i++) {
        uint8_t from[4] = {i % LEVELS * GAP, i / LEVELS % LEVELS * GAP, i / LEVELS / LEVELS * GAP,
                           UINT8_MAX};
        uint8_t to[4];
        if (stored == SP_STORED_GRAY)
            from[1] = from[2] = from[0];
        cmsDoTransform(transform, from, to, 1);
        for (int channel = 0; channel < 3; channel++)
            if (!is_same_level(from[channel], to[channel]))
                return true;
    }
    return false;
}

static void convert_colors(cmsHTRANSFORM transform, SpPlane *image)
{
    for (int y = 0; y < image->rect.height; y++)
        cmsDoTransform(transform, sp_plane_row(image, y), sp_plane_row(image, y),
                       (cmsUInt32Number)image->rect.width);
}

// Converting each level once is many times faster than converting each pixel.
static void convert_grays(cmsHTRANSFORM transform, SpPlane *image)
{
    uint8_t levels[256][4];
    for (int level = 0; level < 256; level++)
        memset(levels[level], level, sizeof *levels);
    cmsDoTransform(transform, levels, levels, G_N_ELEMENTS(levels));
    for (int y = 0; y < image->rect.height; y++) {
        uint8_t *pixel = sp_plane_row(image, y);
        for (int x = 0; x < image->rect.width; x++, pixel += 4)
            memcpy(pixel, levels[pixel[0]], 3);
    }
}

void sp_profile_apply(SpProfile *profile, SpStoredAs stored, SpPlane *image)
{
    cmsUInt32Number format = input_format(profile, stored);
    if (!format)
        return;
    // Little CMS optimises any profile but a matrix into a table that is several levels off.
    bool is_matrix = format == TYPE_RGBA_8 && !cmsIsTag(profile, cmsSigAToB0Tag);
    g_autoptr(SpProfile) srgb = cmsCreate_sRGBProfile();
    // Version 4 would bring black point compensation, which browsers do not apply.
    cmsSetProfileVersion(srgb, 2.1);
    cmsHTRANSFORM transform = cmsCreateTransform(
        profile, format, srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, is_matrix ? 0 : cmsFLAGS_NOOPTIMIZE);
    if (!transform)
        return;
    if (changes_colors(transform, stored))
        (stored == SP_STORED_GRAY ? convert_grays : convert_colors)(transform, image);
    cmsDeleteTransform(transform);
}
