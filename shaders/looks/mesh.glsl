// A mesh gradient: a pool of light stirred by slow currents, with two soft creases through it.
#include "looks/parts/stage.glsl"

// A step across `across` = 0 that dies away on both sides. It is sharp where `blur` is small.
float crease(float across, float blur)
{
    return across * inversesqrt(across * across + blur * blur) / (1.0 + 24.0 * across * across);
}

// The tone and the hue.
vec3 field(vec2 frame)
{
    // The seed picks the corner that the light comes from.
    vec2 flip = u_clear == 0.0 ? sign(cos(2.0 * u_seed.xz)) : vec2(1.0);
    vec2 p = stage(frame * flip, u_angle + 14.0), lamp = vec2(0.38, -0.14);
    lamp = u_clear == 0.0 ? stage(vec2(0.45 * u_aspect, -0.27), u_angle + 14.0) : lamp;
    p *= u_zoom;
    p += 0.13 * u_warp * current(p * 3.6, 0.0);
    p = turn(p, u_swirl * 100.0 * exp(-3.5 * dot(p, p)));
    p += 0.09 * u_warp * current(p * 5.0, 1.0);

    // Two creases cross, and each is crisp for only part of its length.
    vec2 off = p.x - vec2(0.1, -0.1) - 0.15 * sin(u_seed.yz + u_flow.x);
    vec2 blurs = 0.012 + vec2(0.4, 0.7) * off * off;
    float upper = crease(0.04 - p.y - 0.1 * p.x, blurs.x);
    float lower = crease(0.5 * p.x - 0.16 - p.y, blurs.y);
    float fold = u_crease * (upper + 0.7 * lower);

    // Everything mixes as tones, so that no colours meet in grey.
    vec2 away = (p - lamp) * vec2(0.62, 1.5) * (0.6 + 0.8 * u_focus);
    float tone = 1.39 * exp(-1.1 * length(vec3(away, 0.07))) - 0.32;
    tone += 0.42 * fold * clamp(1.15 - tone, 0.0, 1.0) * smoothstep(-0.15, 0.35, tone) + u_balance;
    tone *= shore(frame, 0.5, clamp(0.3 - 0.5 * fold, 0.0, 1.0));
    return vec3(tone, 0.97 + 2.5 * away.x + 0.3 * away.y + 0.14 * (lower - upper), 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x, field.y);
}
