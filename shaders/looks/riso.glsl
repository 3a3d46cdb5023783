// Wet ink: layered noise, pushed about by two more layers of itself.
#include "lib/noise.glsl"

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

float tone(vec2 p)
{
    // Seed 0 starts where the three inks are well balanced.
    vec4 seed = u_seed + vec4(4.59, -2.69, -9.92, -2.83);
    p = bend(p) * u_zoom;
    vec2 push = vec2(layers(p + seed.xy + drift(vec2(1.0))),
                     layers(p + seed.zw + counter_drift(vec2(-1.0))));
    float depth = layers(p + seed.yz + u_warp * push);
    return smoothstep(-0.5, 0.5, depth * u_contrast + u_balance);
}
