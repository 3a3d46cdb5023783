// Silk: long folds of cloth under a low light.
#include "looks/parts/ramp.glsl"
#include "looks/parts/waves.glsl"

// Cloth hangs in wide troughs between narrow, rounded ridges.
float fold(float phase)
{
    float wave = sin(0.5 * phase + 0.3 * cos(phase));
    return 0.7 - sqrt(wave * wave + 0.07);
}

// Two sets of folds at slightly different angles, so that they gather, merge and fade out.
float cloth(vec2 p)
{
    float across = (p.y + 0.26 * u_warp * waves(p * vec2(3.2, 1.8), 0.0)) * u_folds;
    float broad = fold(across * 14.0 + u_seed.x + 3.4 * waves(p * vec2(2.0, 2.8), 1.0));
    float stray = 1.5 * broad + 6.0 * waves(p * vec2(2.2, 2.6), 2.0);
    float fine = fold(across * 31.0 + u_seed.y + stray);
    float gather = 0.55 + 0.55 * waves(p * vec2(3.0, 5.0), 3.0);
    return 0.1 * broad * (1.2 - 0.5 * gather) + 0.045 * fine * gather * gather;
}

// The diffuse light, the highlight, and a broad pool of light that moves over both.
vec3 field(vec2 p)
{
    const float nudge = 0.003;
    p = turn(in_frame(p), u_angle) * u_zoom;
    float height = cloth(p);
    vec2 rise = vec2(cloth(p + vec2(nudge, 0.0)), cloth(p + vec2(0.0, nudge))) - height;
    vec3 normal = normalize(vec3(-rise * u_depth / (nudge * u_folds), 1.0));
    float diffuse = 0.5 + 0.5 * dot(normal, vec3(-0.3, 0.9, 0.1));
    float highlight = exp(40.0 * (dot(normal, normalize(vec3(-0.05, 0.45, 0.9))) - 1.0));
    float rim = exp(25.0 * (dot(normal, normalize(vec3(0.1, -0.6, 0.8))) - 1.0));
    return vec3(diffuse * diffuse * (1.0 + 4.0 * height) + 0.14 * rim, highlight,
                0.5 + 0.5 * waves(p * 3.0, 4.0));
}

vec3 paint(vec3 field, vec2 p)
{
    float tone = (0.06 + 0.8 * field.x) * (0.5 + field.z) + u_balance;
    return ramp(mix(tone, 1.0, field.y * u_sheen * (0.3 + 0.7 * field.z)));
}
