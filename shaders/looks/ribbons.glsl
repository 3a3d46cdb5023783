// Ribbons: a sheaf of satin bands that twist as they stream across the frame.
#include "looks/parts/stage.glsl"

// The tone, the hue, and how much of the point the ribbons cover.
vec3 field(vec2 frame)
{
    // An edge is as crisp as the grid can carry.
    float edge = 1.3 * max(u_pixel, 1.0 / 540.0) * u_zoom * inversesqrt(u_aspect);
    edge *= u_clear == 5.0 ? 2.0 : 1.0;
    // At the shore a ribbon narrows to nothing, rather than fading.
    float narrowing = shore(frame, 0.08, 0.0);
    vec2 p = stage(frame, u_angle) * u_zoom;
    float swing = sin(4.2 * p.x + u_seed.z + 0.9 * waves(p * vec2(1.5, 0.8), 1.0));
    p.y += (u_clear == 0.0 ? 0.13 : 0.08) * u_warp * swing + 0.04;

    vec3 art = vec3(0.0);
    for (int i = 0; i < RIBBONS; i++) {
        float layer = float(i), share = (layer + 0.5) / float(RIBBONS);
        vec4 phases = crossing(vec2(3.2 * p.x, 0.0), layer);
        vec3 sway = sin(phases.xzw);
        float middle = 0.26 * (0.5 - share) + u_warp * dot(sway, vec3(0.06, 0.04, 0.02));
        float twist = 0.8 * phases.x + 0.5 * sway.y + 2.0 * layer, facing = sin(twist);
        float reach = 0.115 * u_width * narrowing * sqrt(facing * facing + 0.004);
        float outside = abs(p.y - middle) - reach - edge * (narrowing - 1.0);
        float cover = smoothstep(-edge, edge, -outside);

        // Across the band from -1 to 1; the sides swap where it turns over.
        float across = clamp((p.y - middle) / (reach + edge), -1.0, 1.0) * facing
                     * inversesqrt(facing * facing + 0.02);
        float light = 0.5 + 0.5 * sin(1.15 * across + 1.3 * cos(twist) + 0.7 * sway.z);
        float threads = sin(23.0 * across + 3.0 * sin(9.0 * across + layer)) * facing * facing;
        // One edge catches the light, most of all near the middle of the frame.
        float off = p.x - 0.25 * sin(sway.y + 2.0 * layer);
        float rim = exp(2.6 * (across - 1.0)) * (0.35 + 0.85 * exp(-7.0 * off * off));
        float tone = 0.17 + 0.17 * share + 0.34 * light + (0.25 + 0.4 * share) * rim
                   + 0.016 * u_threads * threads;
        float hue = bounce(sweep(frame) + 0.45 * (1.0 - share) - 0.1 + 0.08 * across);

        // Each band shades those behind it.
        art.x *= 1.0 - 0.45 * exp(-28.0 * max(outside, 0.0));
        art = mix(art, vec3(tone + u_balance, hue, 1.0), cover);
    }
    return vec3(art.xy / max(art.z, 1e-4), art.z);
}

vec3 paint(vec3 field, vec2 p)
{
    return mix(ground(), ramp(field.x, field.y), field.z);
}
