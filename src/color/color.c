#include "color/color.h"

#include <math.h>

SpHex sp_color_hex(SpColor color)
{
    SpHex hex;
    g_snprintf(hex.text, sizeof hex.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    if (color.a == 255)
        hex.text[7] = '\0';
    return hex;
}

static uint8_t to_byte(double unit)
{
    // 1e-9 makes exact halves, which hsl() often gives, round up despite floating-point error.
    return (uint8_t)(fmin(fmax(unit, 0), 1) * 255 + 0.5 + 1e-9);
}

SpColor sp_color_from_unit(double r, double g, double b, double alpha)
{
    return (SpColor){to_byte(r), to_byte(g), to_byte(b), to_byte(alpha)};
}

double sp_srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double sp_linear_to_srgb(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

double sp_color_luminance(SpColor color)
{
    return 0.2126 * sp_srgb_to_linear(color.r / 255.0) +
           0.7152 * sp_srgb_to_linear(color.g / 255.0) +
           0.0722 * sp_srgb_to_linear(color.b / 255.0);
}

double sp_contrast_ratio(double one, double other)
{
    return (MAX(one, other) + 0.05) / (MIN(one, other) + 0.05);
}

// The matrices here and below are Björn Ottosson's definition of OKLab.
SpCones sp_color_to_cones(SpColor color)
{
    double r = sp_srgb_to_linear(color.r / 255.0), g = sp_srgb_to_linear(color.g / 255.0);
    double b = sp_srgb_to_linear(color.b / 255.0);
    return (SpCones){{0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b,
                      0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b,
                      0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b}};
}

SpOklab sp_oklab_from_roots(const double roots[3])
{
    double l = roots[0], m = roots[1], s = roots[2];
    return (SpOklab){
        .lightness = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
        .a = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
        .b = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s,
    };
}

SpOklab sp_color_to_oklab(SpColor color)
{
    SpCones cones = sp_color_to_cones(color);
    return sp_oklab_from_roots((double[]){cbrt(cones.of[0]), cbrt(cones.of[1]), cbrt(cones.of[2])});
}

SpColor sp_color_from_oklab(SpOklab lab, double alpha)
{
    double l = pow(lab.lightness + 0.3963377774 * lab.a + 0.2158037573 * lab.b, 3);
    double m = pow(lab.lightness - 0.1055613458 * lab.a - 0.0638541728 * lab.b, 3);
    double s = pow(lab.lightness - 0.0894841775 * lab.a - 1.2914855480 * lab.b, 3);
    double r = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
    double g = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
    double b = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
    return sp_color_from_unit(sp_linear_to_srgb(r), sp_linear_to_srgb(g), sp_linear_to_srgb(b),
                              alpha);
}

static double lerp(double from, double to, double amount)
{
    return from + (to - from) * amount;
}

SpColor sp_color_mix(SpColor from, SpColor to, double amount)
{
    if (amount <= 0)
        return from;
    if (amount >= 1)
        return to;
    // Each end counts by its alpha, as in CSS, so that a fade to transparent does not turn grey.
    double alpha = lerp(from.a, to.a, amount);
    double share = alpha > 0 ? amount * to.a / alpha : amount;
    SpOklab start = sp_color_to_oklab(from), end = sp_color_to_oklab(to);
    SpOklab mixed = {lerp(start.lightness, end.lightness, share), lerp(start.a, end.a, share),
                     lerp(start.b, end.b, share)};
    return sp_color_from_oklab(mixed, alpha / 255);
}
