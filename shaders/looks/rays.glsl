// Rays: shafts of light that fan out through haze from a source just outside the frame.
#include "lib/noise.glsl"
#include "looks/parts/stage.glsl"

// Where the light enters, in shares of the frame from its centre: across the room from the text,
// or round a clear centre, in two opposite corners.
vec2 source(vec2 frame)
{
    vec2 side = clear_side();
    float wander = sin(u_seed.z + 0.9);
    vec2 beside = side.x == 0.0 ? vec2(0.25 * wander, -0.5 * side.y)
                                : vec2(-side.x * (0.4 + 0.08 * wander), 0.5);
    vec2 corner = is_upper_corner(frame) ? vec2(-0.4, 0.5) : vec2(0.4, -0.5);
    return u_clear == 0.0 ? vec2(0.34 * wander, 0.5) : u_clear == 5.0 ? corner : beside;
}

// The tone and the hue.
vec3 field(vec2 frame)
{
    // In a shallow room the source stands further back, and lights a long stretch of the edge.
    float shallow = u_clear > 2.0 ? 1.0 : 0.0, back = 0.17 + 0.2 * shallow;
    vec2 entry = source(frame) * frame_shape();
    vec2 aim = -normalize(entry * vec2(0.6, 1.0));
    vec2 inside = in_frame(frame) - entry, heading = normalize(inside + back * aim);
    float turned = aim.x * heading.y - aim.y * heading.x;
    float far = length(inside * mix(vec2(0.8, 1.0), vec2(0.62, 1.5), shallow));

    // Noise is read round a circle, so the fan has no seam.
    vec2 ring = heading * u_shafts * (1.0 + 0.5 * shallow);
    float broad = value_noise(ring * 3.5 + u_seed.xy + drift(vec2(0.5, 0.2)));
    float middle = value_noise(ring * 9.0 + u_seed.zw + counter_drift(vec2(-0.4, 0.7)));
    float fine = value_noise(ring * 26.0 + u_seed.yz + drift(vec2(0.8, -0.6)));
    float shaft = smoothstep(0.15, 0.9, 0.4 * broad + 0.37 * middle + 0.23 * fine);
    shaft = mix(0.5, shaft, u_contrast);

    float cone = exp((dot(heading, aim) - 1.0) * 0.6 / u_spread);
    float haze = 1.0 + 0.2 * u_haze * waves(inside * 5.0, 2.0);
    float reach = u_reach * (0.34 + 0.54 * shaft);
    float beam = cone * haze * (0.3 + 0.56 * shaft) * exp(-pow(far / reach, 1.4));
    float flare = (0.86 + 0.16 * shaft) * exp((2.0 * shaft - 5.8) * far * far / (far + 0.1));
    float tone = mix(beam, 1.02, flare);
    tone *= shore(frame, 0.7, 0.3 - 0.3 * shaft);
    float hue = 0.5 + (0.68 + 0.46 * min(u_clear, 1.0)) * turned + 0.1 * (middle - 0.5);
    return vec3(tone * (1.0 + u_balance), bounce(hue), 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x, field.y);
}
