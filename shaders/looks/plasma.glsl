// Plasma: value noise warped twice by itself, with a colour for each stage of the warp.
#include "lib/noise.glsl"
#include "looks/parts/ramp.glsl"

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
    vec3 color = mix(u_colors[0], u_colors[1], smoothstep(0.05, 0.62, field.x));
    color = mix(color, u_colors[2], smoothstep(0.30, 0.95, field.z));
    color = mix(color, u_colors[3], smoothstep(0.10, 0.60, field.y));
    color += (u_colors[4] - color * (1.0 - u_luminous)) * filament;
    return mix(color, u_colors[0] * (1.0 - u_luminous), vignette);
}

// In layers, the fourth colour covers most of the others. Along a ramp, any palette shows whole.
vec3 paint_along_ramp(vec3 field, float filament, float vignette)
{
    float place = 0.5 + dot(field - vec3(0.48, 0.48, 0.4), vec3(1.1, 0.9, 0.4));
    return ramp((place + filament) * (1.0 - vignette));
}

vec3 paint(vec3 field, vec2 p)
{
    float peak = smoothstep(0.55, 0.97, field.x);
    float filament = peak * peak * peak * u_glow;
    float edge = smoothstep(0.0, 1.0, (length(p) - u_vignette_start) / u_vignette_width);
    float vignette = edge * (1.0 - u_vignette_floor);
    vec3 color = mix(paint_in_layers(field, filament, vignette),
                     paint_along_ramp(field, filament, vignette), u_ramp);
    return pow(max(color, 1e-6), vec3(u_gamma));
}
