// Crossing waves: cheaper than noise, and smooth enough to be lit, since they have no lattice.
// Their periods share no factor, so the pattern does not repeat within a frame.

// Four waves, each at its own pace; in a loop, each out of step with the others.
// `layer` picks another four.
vec4 crossing(vec2 p, float layer)
{
    vec4 across = vec4(0.93, -0.41, 0.62, -1.21), up = vec4(0.27, 1.07, -1.19, -0.98);
    vec4 headings = vec4(0.5, 2.6, 3.9, 5.5) + 1.1 * layer;
    vec4 travel = cos(headings) * u_flow.x + sin(headings) * u_flow.y;
    return across * p.x + up * p.y + travel + u_seed * (1.0 + 0.37 * layer)
         + vec4(1.3, 4.1, 2.2, 5.9) * (layer + 1.0);
}

// A rolling height, within -1 to 1.
float waves(vec2 p, float layer)
{
    return dot(sin(crossing(p, layer)), vec4(0.31, 0.28, 0.23, 0.18));
}

// A push along each wave's crest, within about -1 to 1. It stirs the plane without squeezing it.
vec2 current(vec2 p, float layer)
{
    vec4 heights = sin(crossing(p, layer));
    return vec2(dot(heights, vec4(-0.14, -0.47, 0.36, 0.19)),
                dot(heights, vec4(0.48, -0.18, 0.19, -0.23)));
}

vec2 turn(vec2 p, float degrees)
{
    float c = cos(radians(degrees)), s = sin(radians(degrees));
    return vec2(c * p.x + s * p.y, c * p.y - s * p.x);
}
