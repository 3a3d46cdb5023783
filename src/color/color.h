// One sRGB colour: reading it as CSS writes it, and the arithmetic on it.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Alpha is straight, not premultiplied.
typedef struct {
    uint8_t r, g, b, a;
} SpColor;

// Hex of 3, 4, 6 or 8 digits with or without '#', a name, rgb(), hsl(), hwb(), oklab(), oklch() or
// color(), in any letter case. Colours outside sRGB are clipped, as browsers clip them.
bool sp_color_parse(const char *text, SpColor *color, GError **error);

// Looks up a CSS colour keyword, given in lower case. The error offers the nearest one.
bool sp_color_find_name(const char *name, SpColor *color, GError **error);

// "#rrggbb", or "#rrggbbaa" unless the colour is opaque. Use it as `sp_color_hex(color).text`.
typedef struct {
    char text[10];
} SpHex;
SpHex sp_color_hex(SpColor color);

// The nearest colour to sRGB channels on 0..1, which are clipped to that range.
SpColor sp_color_from_unit(double r, double g, double b, double alpha);

typedef struct {
    double lightness, a, b;
} SpOklab;
SpOklab sp_color_to_oklab(SpColor color);
SpColor sp_color_from_oklab(SpOklab lab, double alpha);

// The two halves of the way to OKLab. The responses of the eye's three cones are linear in light,
// and OKLab is linear in their cube roots.
typedef struct {
    double of[3];
} SpCones;
SpCones sp_color_to_cones(SpColor color);
SpOklab sp_oklab_from_roots(const double roots[3]);

// The sRGB transfer curve and its inverse, on 0..1.
double sp_srgb_to_linear(double encoded);
double sp_linear_to_srgb(double linear);

// WCAG's relative luminance, 0..1.
double sp_color_luminance(SpColor color);

// WCAG's contrast between two luminances, in either order: 1 to 21.
double sp_contrast_ratio(double one, double other);

// The colour at `amount` of the way from one to the other in OKLab; exact at 0 and 1.
SpColor sp_color_mix(SpColor from, SpColor to, double amount);
