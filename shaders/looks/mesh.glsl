// A mesh gradient: pools of colour stirred by slow currents, with one soft crease through them.
#include "looks/parts/ramp.glsl"
#include "looks/parts/waves.glsl"

// A step across `across` = 0 that dies away on both sides. It is sharp where `blur` is small.
float crease(float across, float blur)
{
    return across * inversesqrt(across * across + blur * blur) / (1.0 + 14.0 * across * across);
}

// The pools mix as places on the ramp and not as colours, so that none meet in grey.
float pools(vec2 p)
{
    vec4 across = p.x - vec4(-0.50, -0.12, 0.14, 0.52), up = p.y - vec4(-0.16, 0.34, -0.32, 0.14);
    vec4 distances = across * across + up * up + mix(0.6, 0.04, u_focus);
    vec4 weights = 1.0 / (distances * distances);
    return dot(weights, vec4(-1.0, -0.3, 0.35, 1.0)) / dot(weights, vec4(1.0));
}

vec3 field(vec2 p)
{
    p = turn(in_frame(p), u_angle + u_seed.x * 45.0) * u_zoom;
    p += 0.22 * u_warp * current(p * 3.6, 0.0);
    p = turn(p, u_swirl * 150.0 * exp(-3.5 * dot(p, p)));
    p += 0.17 * u_warp * current(p * 5.0, 1.0);
    float blur = 0.5 + 0.5 * sin(4.6 * p.x + 2.0 * waves(p * 2.0, 3.0) + u_seed.y);
    float fold = crease(p.y + 0.3 * p.x, 0.02 + 0.3 * blur * blur);
    p += 0.14 * u_warp * current(p * 6.5, 2.0);
    float tone = pools(p) + 0.5 * u_crease * fold + u_balance;
    // The ends of the ramp are neared and never clipped, which would leave a flat patch.
    return vec3(0.5 + 0.72 * tone * inversesqrt(1.2 + tone * tone), 0.0, 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x);
}
