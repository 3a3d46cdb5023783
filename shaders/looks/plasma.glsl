// Plasma: value noise warped twice by itself, with a colour for each stage of the warp.
#include "lib/noise.glsl"
#include "looks/parts/stage.glsl"

// This look's composition comes from its own hash, at the four corners of a square. The order of its
// operations sets its rounding, and so the picture; it wears thin beyond a few thousand.
vec4 corner_values(vec2 square)
{
    vec4 axes = fract((square.xxyy + vec4(0.0, 1.0, 0.0, 1.0)) * vec4(123.34, 123.34, 456.21, 456.21));
    // The min changes no value, but keeps a GPU from fusing this product into the sum below.
    vec4 terms = min(axes * (axes + 45.32), 64.0);
    vec4 shift = terms.xyxy + terms.zzww;
    return fract((axes.xyxy + shift) * (axes.zzww + shift));
}

float layers(vec2 p)
{
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < OCTAVES; octave++) {
        vec2 square = floor(p);
        sum += weight * sp_blend_corners(corner_values(square), p - square);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.5;
    }
    return sum;
}

vec3 field(vec2 p)
{
    p = p * u_zoom + u_pointer.xy * u_parallax;
    vec2 swell = vec2(layers(p + u_seed.xy + drift(vec2(0.0, 1.0))),
                      layers(p + u_seed.zw + vec2(5.2, 1.3) + counter_drift(vec2(-0.6))));
    vec2 warped = p + u_warp * swell;
    vec2 curl = vec2(layers(warped + u_seed.yz + vec2(1.7, 9.2) + counter_drift(vec2(0.9))),
                     layers(warped + u_seed.wx + vec2(8.3, 2.8) + drift(vec2(-0.7))));
    return vec3(layers(p + u_seed.xz + u_curl * curl), curl.x, 0.85 * dot(swell, swell));
}

// Each stage of the warp lays its colour over the last. As light, filaments add and corners fall to
// black; as pigment, both keep to the palette.
vec3 paint_in_layers(vec3 field, float filament, float vignette)
{
    // With fewer than five colours, the last one is repeated.
    vec3 body = u_color_count > 1.0 ? u_colors[1] : u_colors[0];
    vec3 swell = u_color_count > 2.0 ? u_colors[2] : body;
    vec3 curl = u_color_count > 3.0 ? u_colors[3] : swell;
    vec3 glow = u_color_count > 4.0 ? u_colors[4] : curl;
    vec3 color = mix(u_colors[0], body, smoothstep(0.05, 0.62, field.x));
    color = mix(color, swell, smoothstep(0.30, 0.95, field.z));
    color = mix(color, curl, smoothstep(0.10, 0.60, field.y));
    color += (glow - color * (1.0 - u_luminous)) * filament;
    // Written out, since a driver rounds mix() another way when one end is a constant.
    return color + (u_colors[0] * (1.0 - u_luminous) - color) * vignette;
}

// In layers, the fourth colour covers most of the others. Along a ramp, any palette shows whole.
vec3 paint_along_ramp(vec3 field, vec2 p, float filament, float vignette)
{
    float swirl = dot(field - vec3(0.48, 0.48, 0.4), vec3(1.9, 1.1, 0.3));
    // A band of light keeps every seed from being all ground or all colour.
    float across = stage(p, 20.0).y + 0.1 + 0.5 * (field.y - 0.5);
    // A narrow frame holds less of the swirl, and so fewer of its peaks.
    float band = (1.1 - 0.125 * min(u_aspect, 1.76)) * exp(-13.0 * across * across);
    float tone = band - 0.08 + swirl + filament;
    // Veins run through it, and what would be a flat patch of the last colour turns back.
    tone *= 0.92 + 0.14 * sin(34.0 * field.x);
    tone = 1.06 - length(vec2(tone - 1.06, 0.04));
    tone *= (1.0 - 0.3 * vignette) * shore(p, 0.6, clamp(0.45 - 3.0 * swirl, 0.0, 1.0));
    float hue_rate = u_clear == 5.0 ? 1.1 : u_clear > 2.0 ? 2.2 : 1.7;
    return ramp(tone, bounce(hue_rate * (sweep(p) - 0.8) + 1.5 * field.y - 0.24));
}

vec3 paint(vec3 field, vec2 p)
{
    float peak = smoothstep(0.55, 0.97, field.x);
    float filament = peak * peak * peak * u_glow;
    float edge = smoothstep(0.0, 1.0, (length(p) - u_vignette_start) / u_vignette_width);
    float vignette = edge * (1.0 - u_vignette_floor);
    // Layers have no ground, and gamma would shift one.
    float needs_ground = min(u_has_background + u_clear, 1.0);
    vec3 color = max(u_ramp, needs_ground) > 0.0 ? paint_along_ramp(field, p, filament, vignette)
                                                 : paint_in_layers(field, filament, vignette);
    return pow(max(color, 1e-6), vec3(mix(u_gamma, 1.0, needs_ground)));
}
