// Silk: long folds of cloth under a low light.
#include "looks/parts/stage.glsl"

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

// The tone and the hue.
vec3 field(vec2 frame)
{
    const float nudge = 0.003;
    vec2 p = stage(frame, u_angle) * u_zoom;
    float height = cloth(p);
    vec2 rise = vec2(cloth(p + vec2(nudge, 0.0)), cloth(p + vec2(0.0, nudge))) - height;
    vec3 normal = normalize(vec3(-rise * u_depth / (nudge * u_folds), 1.0));
    float diffuse = 0.5 + 0.5 * dot(normal, vec3(-0.3, 0.9, 0.1));
    float highlight = exp(30.0 * (dot(normal, normalize(vec3(-0.05, 0.5, 0.86))) - 1.0));
    float rim = exp(25.0 * (dot(normal, normalize(vec3(0.1, -0.6, 0.8))) - 1.0));

    // A broad pool of light moves over the folds, and leaves the rest in shadow.
    float pool = 0.3 * waves(p * 3.0, 4.0) + exp(-dot(p, p * vec2(0.7, 5.0))) * 0.85 + 0.15;
    float tone = (diffuse * diffuse * (1.0 + 4.0 * height) + 0.2 * rim) * (0.22 + pool) - 0.04;
    tone = mix(tone + u_balance, 1.19, highlight * u_sheen * clamp(pool * pool, 0.0, 1.0));
    // Towards the clear part, the troughs sink into the ground before the ridges do.
    tone *= shore(frame, 0.36, 1.0 - diffuse);
    return vec3(tone, bounce(sweep(frame) + 1.2 * height + 0.1 * normal.y - 0.03), 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x, field.y);
}
