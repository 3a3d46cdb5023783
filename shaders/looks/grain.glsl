// A grainy gradient: three swells of sprayed colour, each crisp at its crest and fading below it.
#include "lib/noise.glsl"
#include "looks/parts/stage.glsl"

// How far below each crest the point is, squeezed into 0 to 1 with the crest at a half. That keeps
// most of the digits for the edge.
vec3 field(vec2 p)
{
    // At the shore, every crest is far below.
    float lift = 1.0 - shore(p, 0.12, 0.0);
    p = stage(p, u_angle) * u_zoom;
    p += 0.13 * u_warp * current(p * 3.0, 3.0);
    vec3 crests = vec3(waves(p * vec2(3.6, 1.0), 0.0), waves(p * vec2(4.2, 1.0), 1.0),
                       waves(p * vec2(3.3, 1.0), 2.0));
    vec3 depths = vec3(0.15, -0.01, -0.2) + 0.22 * u_warp * crests - p.y;
    // A ripple runs along them, so that they never all rest at once.
    vec3 ripple = 6.0 * p.x + u_seed.w + vec3(0.0, 2.0, 4.0) + drift(vec2(3.0, -3.0)).xyx;
    depths += 0.016 * u_warp * sin(ripple);
    depths -= 4.0 * lift * lift;
    return 0.5 + 0.5 * depths / (abs(depths) + 0.16);
}

// Four values from -0.5 to 0.5 for each speck. The library's hash repeats every 65 steps, which
// the eye picks out in grain, so it is hashed again with the row.
vec4 chances(vec2 p)
{
    float side_px = max(floor(u_speck * u_dpr + 0.5), 1.0);
    // The quarter pixel keeps every sample off a speck's edge, where drivers round differently.
    vec2 place_px = vec2(p.x + 0.5 * u_aspect, 0.5 - p.y) / u_pixel + 0.25;
    vec2 speck = mod(floor(place_px / side_px), 4096.0);
    return sp_corner_hashes(vec2(sp_corner_hashes(speck).x, speck.y)) / 4093.0 - 0.5;
}

vec3 paint(vec3 field, vec2 p)
{
    vec4 chance = chances(p) * u_spray;
    vec3 depths = field * 2.0 - 1.0;
    float blur = 9.0 * u_pixel * u_zoom * inversesqrt(u_aspect) + 1.2 * u_softness * u_softness;
    vec3 cover = smoothstep(-1.0, 1.0, depths / blur + chance.z);
    vec3 glow = 1.0 - abs(depths);
    float hue = sweep(p);

    // Back to front, each swell shading the one behind it. They brighten at opposite ends.
    float tone = mix(0.4 * glow.x - 0.42, (1.42 - 0.25 * hue) * glow.x - 0.74, cover.x);
    tone -= 0.7 * glow.y * glow.y * max(tone, 0.0);
    tone = mix(tone, (1.85 + 0.24 * hue) * glow.y - 0.74, cover.y);
    tone -= 0.8 * glow.z * glow.z * max(tone, 0.0);
    tone = mix(tone, (1.5 - 0.2 * hue) * glow.z - 0.74, cover.z);

    // Spray and balance die away over open ground.
    float stray = u_balance + 0.26 * (chance.x + chance.w);
    tone += stray * clamp(4.0 * tone + 1.0, 0.0, 1.0);
    return ramp(tone, mix(1.0 - hue, hue, cover.y - cover.z * cover.y) + 0.05 * chance.y);
}
