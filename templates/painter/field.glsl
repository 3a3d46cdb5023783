{{raw look}}
// The painter's first pass: the look on its own grid, top row first. A smooth look's ramp is
// drawn by the same source, compiled with SP_RAMP_PASS.
uniform vec4 sp_grid; // the frame's size in pixels; the grid's step; the side of a dot
uniform float sp_is_inked;

#ifdef SP_RAMP_PASS
void main()
{
    gl_FragColor = sp_mix_ramp();
}
#else
void main()
{
    vec2 p = (gl_FragCoord.xy * sp_grid.z - 0.5 * sp_grid.xy) / sp_grid.y * vec2(1.0, -1.0);
{{#has_tone}}
    vec3 color = vec3(tone(p));
{{/has_tone}}
{{#has_paint}}
    vec3 color = paint(clamp(field(p), 0.0, 1.0), p);
{{/has_paint}}
    color = clamp(color, 0.0, 1.0);
    // A tone needs more than eight bits.
    float level = dot(color, vec3(0.2126, 0.7152, 0.0722)) * 255.0;
    if (sp_is_inked > 0.0)
        color = vec3(floor(level) / 255.0, fract(level), 0.0);
    gl_FragColor = vec4(color, 1.0);
}
#endif
