// Contour lines of a slowly shifting land, with every fifth one bolder, as on a map.
#include "looks/parts/ramp.glsl"
#include "looks/parts/waves.glsl"

const float extent = 3.3; // of the land in a frame

float land(vec2 p)
{
    p += 0.45 * u_warp * current(p * 1.7, 0.0);
    float hills = 0.11 * waves(turn(p, 40.0) * 2.9, 2.0) + 0.02 * waves(turn(p, 70.0) * 6.3, 3.0);
    return 0.5 + (0.37 * waves(p * 1.25, 1.0) + hills * u_detail) / (0.74 + 0.26 * u_detail);
}

// The height in two parts, since lines need more digits than one value holds; and its slope.
vec3 field(vec2 p)
{
    const float nudge = 0.01;
    p = in_frame(p) * u_zoom * extent;
    float height = land(p);
    vec2 rise = vec2(land(p + vec2(nudge, 0.0)), land(p + vec2(0.0, nudge))) - height;
    return vec3(floor(height * 2047.0) / 2047.0, fract(height * 2047.0),
                sqrt(0.5 * length(rise) / nudge));
}

vec3 paint(vec3 field, vec2 p)
{
    float level = (field.x + field.y / 2047.0) * u_lines, line = floor(level + 0.5);
    float slope = max(2.0 * field.z * field.z, 1e-3) * u_lines;
    float above_px = (level - line) * sqrt(u_aspect) / (slope * u_zoom * extent * u_pixel);

    // Each terrace is one flat tint, which cannot band.
    float terrace = line + clamp(above_px, -0.5, 0.5);
    float rise = smoothstep(0.15, 0.9, terrace / u_lines);
    float ground = u_fill * rise * rise;

    float bold = step(mod(line + 0.5, 5.0), 1.0);
    float width_px = u_width * u_dpr * (1.0 + 0.8 * bold);
    float ink = clamp(0.5 * width_px + 0.5 - abs(above_px), 0.0, min(width_px, 1.0));
    return mix(ramp(abs(u_paper - ground)), ramp(abs(u_paper - mix(0.4, 1.0, rise))),
               ink * mix(0.75, 1.0, bold));
}
