// The user's image, with riso's liquid field flowing through it.
#define OCTAVES 3
#include "looks/parts/liquid.glsl"

vec3 field(vec2 p)
{
    return 0.5 + 0.5 * liquid(2.0 * p, 2.0);
}

vec4 picture(vec3 field, vec2 p)
{
    vec3 flow = (2.0 * field - 1.0) * u_warp;
    // The flow is turned back at the frame's edges, so that it pulls in no empty space.
    vec2 corner = 0.5 * vec2(u_aspect, 1.0), from = p + 0.03 * (flow.xy + flow.z);
    vec4 color = image(2.0 * clamp(from, -corner, corner) - from);
    // Black and white stay put, so that highlights stay paper and shadows stay solid.
    float lift = exp2(2.0 * u_brightness + 1.2 * flow.z);
    color.rgb = lift * color.rgb / (1.0 + (lift - 1.0) * color.rgb);
    return vec4(clamp((color.rgb - 0.5) * u_contrast + 0.5, 0.0, 1.0), color.a);
}
