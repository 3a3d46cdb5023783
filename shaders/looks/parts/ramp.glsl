// A gradient through five colours. Its corners are rounded, because the eye sees a line at each.
vec3 ramp(float place)
{
    const float ease = 0.3;
    vec4 along = mix(-ease, 4.0 + ease, place) - vec4(0.0, 1.0, 2.0, 3.0);
    vec4 entering = clamp(along + ease, 0.0, 2.0 * ease);
    vec4 leaving = clamp(along - 1.0 + ease, 0.0, 2.0 * ease);
    vec4 shares = (entering * entering - leaving * leaving) / (4.0 * ease)
                + clamp(along - ease, 0.0, 1.0);
    return u_colors[0] + (u_colors[1] - u_colors[0]) * shares.x
         + (u_colors[2] - u_colors[1]) * shares.y + (u_colors[3] - u_colors[2]) * shares.z
         + (u_colors[4] - u_colors[3]) * shares.w;
}
