// Fluted glass: a band of light seen through ribs, each of which bends it like a lens.
#include "looks/parts/stage.glsl"

// The tone and the hue of what lies behind the glass.
vec2 behind(vec2 frame, float shift)
{
    vec2 p = stage(frame, 28.0 + 12.0 * sin(u_seed.w)) * u_zoom;
    p.y += shift;
    p += 0.16 * u_warp * current(p * 3.8, 1.0);
    float across = p.y + 0.08, swell = exp(-5.0 * (p.x - 0.1) * (p.x - 0.1));
    // It is brightest along a core, with a long tail on one side.
    float off = across * (1.0 + 0.35 * across * inversesqrt(across * across + 0.004));
    float band = exp(0.2 - sqrt(22.0 * off * off + 0.04) - 9.0 * off * off);
    return vec2(band * (0.66 + 0.32 * swell), sweep(frame) + 0.5 * across);
}

vec3 field(vec2 frame)
{
    float width = sqrt(u_aspect) / u_ribs;
    vec2 across = turn(vec2(1.0, 0.0), u_angle);
    // From -1 to 1 across a rib. The seam is rounded, to be as crisp as the grid can carry.
    float rib = 2.0 * fract(dot(frame, across) / width) - 1.0;
    float seam = smoothstep(0.0, 3.2 * max(u_pixel, 1.0 / 540.0) / width, 1.0 - abs(rib));
    float bend = rib * (0.6 + 0.4 * rib * rib) * seam;

    // A rib shows a slice across the band, whichever way the band runs.
    vec2 light = behind(frame, -0.055 * u_depth * bend);
    // One flank of each rib catches the light, and the other falls into shade.
    float glint = exp(-90.0 * (rib + 0.86) * (rib + 0.86)) * seam;
    float tone = light.x * (0.95 - 0.19 * bend) + 0.1 * u_sheen * glint * sqrt(light.x + 0.02);
    tone *= shore(frame, 0.3, 0.3 - 0.3 * bend);
    return vec3(tone * (1.0 + u_balance), bounce(light.y + 0.06 * u_depth * bend), 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x, field.y);
}
