// The grid that a look is shaded on, drawn top row first.
uniform vec4 sp_grid; // the centre of the frame in pixels from sample (0, 0); step; frame height

vec2 sp_position()
{
    return (gl_FragCoord.xy * sp_grid.z - sp_grid.xy) / sp_grid.w * vec2(1.0, -1.0);
}
