// Wet ink: layered noise, pushed about by two more layers of itself.
#include "lib/noise.glsl"
#include "looks/parts/room.glsl"

float layers(vec2 p)
{
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < OCTAVES; octave++) {
        sum += weight * gradient_noise(p);
        p = 2.0 * p + vec2(11.7, 5.3);
        weight *= 0.5;
    }
    return sum;
}

// Draws the ink near the pointer towards it.
vec2 bend(vec2 p)
{
    vec2 away = p - u_pointer.xy * vec2(u_aspect, 1.0);
    return p + away * u_pointer.z * u_pull * exp(-10.0 * dot(away, away));
}

float tone(vec2 frame)
{
    // Seed 0 starts where the three inks are well balanced.
    vec4 seed = u_seed + vec4(4.59, -2.69, -9.92, -2.83);
    vec2 p = bend(frame) * u_zoom;
    vec2 push = vec2(layers(p + seed.xy + drift(vec2(1.0))),
                     layers(p + seed.zw + counter_drift(vec2(-1.0))));
    float depth = layers(p + seed.yz + u_warp * push);
    depth = depth * u_contrast + u_balance;
    if (u_has_background + u_clear == 0.0)
        return smoothstep(-0.5, 0.5, depth);
    // The first ink is then the paper, and the others lie on it in pools.
    float pools = u_clear == 0.0 ? smoothstep(-0.14, 0.3, depth)
                                 : smoothstep(-0.26, 0.38, depth + 0.16 * room(frame));
    return pools * shore(frame, 0.65, smoothstep(-0.2, 0.15, -depth));
}
