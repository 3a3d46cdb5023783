#include "color/ramp.h"

#include <math.h>

static const double darkest = 0.2, lightest = 0.94; // in OKLab

// Painters shade towards blue and lighten towards yellow. With one hue throughout, a ramp looks
// flat.
static const double shadow_hue = 300 * G_PI / 180, light_hue = 100 * G_PI / 180;
static const double most_turn = 0.7; // radians, at the ends of the ramp

// The chroma is lowered until the colour fits in sRGB, since clipping would change its hue.
static SpColor fit_gamut(double lightness, double chroma, double hue)
{
    for (;; chroma *= 0.96) {
        SpOklab wanted = {lightness, chroma * cos(hue), chroma * sin(hue)};
        SpColor color = sp_color_from_oklab(wanted, 1);
        SpOklab got = sp_color_to_oklab(color);
        if (chroma < 0.005 || hypot(got.a - wanted.a, got.b - wanted.b) < 0.004)
            return color;
    }
}

// `amount` of the way from a colour to the dark end of its ramp, if negative, or to the light end.
static SpColor shade(SpOklab from, double amount)
{
    bool is_dark = amount < 0;
    double share = fabs(amount), hue = atan2(from.b, from.a);
    double turn = remainder((is_dark ? shadow_hue : light_hue) - hue, 2 * G_PI);
    double lightness = from.lightness + ((is_dark ? darkest : lightest) - from.lightness) * share;
    // Chroma holds up through the middle. A very dark or pale colour has little, and gains some.
    double room = MAX(4 * from.lightness * (1 - from.lightness), 0.3);
    double chroma = hypot(from.a, from.b) / room * (1 - 0.72 * share * share);
    return fit_gamut(lightness, chroma, hue + CLAMP(turn, -most_turn, most_turn) * share);
}

SpPalette sp_ramp_around(SpColor color, int count)
{
    SpOklab lab = sp_color_to_oklab(color);
    double height = (lab.lightness - darkest) / (lightest - darkest);
    int last = count - 1;
    // Only a colour near black or white is an end of its ramp.
    int place = height < 0.12   ? 0
                : height > 0.96 ? last
                                : CLAMP((int)lround(height * last), 1, last - 1);
    SpPalette ramp = {.count = count};
    for (int i = 0; i < count; i++)
        ramp.colors[i] = i == place
                             ? color
                             : shade(lab, (double)(i - place) / (i < place ? place : last - place));
    return ramp;
}
