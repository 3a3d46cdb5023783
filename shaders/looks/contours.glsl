// Contour lines of a slowly shifting land, with every fifth one bolder, as on a map.
#include "looks/parts/stage.glsl"

const float extent = 3.3; // of the land in a frame

// One summit stands in the room, whatever the seed. It is in shares of the frame from its centre.
vec2 summit()
{
    if (u_clear == 0.0)
        return vec2(0.27 * sin(u_seed.z + 1.3), 0.22 * sin(u_seed.w - 0.6));
    if (u_clear == 5.0)
        return vec2(0.36, -0.36);
    return 0.2 * sin(u_seed.z + 1.0) * clear_side().yx - 0.33 * clear_side();
}

// Towards the clear part the land sinks to 0, so its lines follow the shore.
float land(vec2 frame)
{
    vec2 p = in_frame(frame) * u_zoom * extent, bent = 0.45 * u_warp * current(p * 1.7, 0.0);
    vec2 away = (p + 1.6 * bent) / (u_zoom * extent) - summit() * frame_shape();
    away = turn(away, 30.0 + 40.0 * u_seed.x) * vec2(0.72, 1.45);
    p += bent;
    float hills = 0.11 * waves(turn(p, 40.0) * 2.9, 2.0) + 0.02 * waves(turn(p, 70.0) * 6.3, 3.0);
    float height = 0.4 + (0.3 * waves(p * 1.25, 1.0) + hills * u_detail) / (0.74 + 0.26 * u_detail);
    float below = 0.7 * (length(vec3(away, 0.06)) - 0.06) + (8.0 + 25.0 * hills) * dot(away, away);
    float inland = clamp(room(frame) * 1.35, 0.0, 1.0);
    return mix(height, 0.99, exp(-below)) * inland * (2.0 - inland);
}

// The height in two parts, since lines need more digits than one value holds; and its slope.
vec3 field(vec2 p)
{
    const float nudge = 0.01;
    float stride = nudge * sqrt(u_aspect) / (u_zoom * extent), height = land(p);
    vec2 rise = vec2(land(p + vec2(stride, 0.0)), land(p + vec2(0.0, stride))) - height;
    return vec3(floor(height * 2047.0) / 2047.0, fract(height * 2047.0),
                sqrt(0.25 * length(rise) / nudge));
}

vec3 paint(vec3 field, vec2 p)
{
    // There is no line at height 0, where the clear part lies.
    float level = (field.x + field.y / 2047.0) * u_lines, line = max(floor(level + 0.5), 1.0);
    float slope = max(4.0 * field.z * field.z, 1e-3) * u_lines;
    float above_px = (level - line) * sqrt(u_aspect) / (slope * u_zoom * extent * u_pixel);

    // Low terraces are flat tints, which cannot band. High ones slope, so as to skip no colour.
    float terrace = (line + clamp(above_px, -0.5, 0.5)) / u_lines;
    float rise = max(terrace * 2.05 - 0.99, 0.0);
    rise += 2.0 * min(1.5 * rise, 1.0) * (level / u_lines - terrace);
    float fill = u_fill * rise * (0.45 + 0.55 * rise);

    float bold = step(mod(line + 0.5, 5.0), 1.0);
    float width_px = u_width * u_dpr * (1.0 + 0.8 * bold);
    float ink = clamp(0.5 * width_px + 0.5 - abs(above_px), 0.0, min(width_px, 1.0));
    ink *= step(0.25, level);
    // Lines glow over the low land, and are cut into the bright heights.
    float glowing = 0.25 + 0.15 * bold + 0.8 * terrace * terrace * terrace;
    float stroke = u_fill * line > 0.76 * u_lines ? 0.62 * fill : glowing;
    float tone = mix(fill, stroke, ink);
    if (u_paper > u_has_background + u_clear)
        return ramp(1.0 - tone, 1.0 - tone);
    return ramp(tone, bounce((u_clear > 2.0 ? 3.2 : 2.2) * sweep(p) + 0.8 * terrace));
}
