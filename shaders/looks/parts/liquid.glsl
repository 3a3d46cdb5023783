// Wet ink: layered noise, pushed about by two more layers of itself. Define OCTAVES first.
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

// The push at a point, and the depth of the ink there. Each is within about 0.5 of 0.
vec3 liquid(vec2 p, float warp)
{
    // Seed 0 starts where riso's three inks are well balanced.
    vec4 seed = u_seed + vec4(4.59, -2.69, -9.92, -2.83);
    vec2 push = vec2(layers(p + seed.xy + drift(vec2(1.0))),
                     layers(p + seed.zw + counter_drift(vec2(-1.0))));
    return vec3(push, layers(p + seed.yz + warp * push));
}
