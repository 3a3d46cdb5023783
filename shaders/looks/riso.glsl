// Wet ink, printed as it lies.
#include "looks/parts/liquid.glsl"
#include "looks/parts/room.glsl"

// Draws the ink near the pointer towards it.
vec2 bend(vec2 p)
{
    vec2 away = p - u_pointer.xy * vec2(u_aspect, 1.0);
    return p + away * u_pointer.z * u_pull * exp(-10.0 * dot(away, away));
}

float tone(vec2 frame)
{
    float depth = liquid(bend(frame) * u_zoom, u_warp).z * u_contrast + u_balance;
    if (u_has_background + u_clear == 0.0)
        return smoothstep(-0.5, 0.5, depth);
    // The first ink is then the paper, and the others lie on it in pools.
    float pools = u_clear == 0.0 ? smoothstep(-0.14, 0.3, depth)
                                 : smoothstep(-0.26, 0.38, depth + 0.16 * room(frame));
    return pools * shore(frame, 0.65, smoothstep(-0.2, 0.15, -depth));
}
