// A smooth look's second pass, from field to colours.
#include "passes/grid.glsl"

uniform highp sampler2D sp_field;
uniform vec2 sp_field_size;
uniform vec4 sp_field_grid;

vec3 sp_field_at(vec2 centre)
{
    return sp_unpack(texture2D(sp_field, centre / sp_field_size));
}

void main()
{
#ifdef SP_SHARP
    // Packed values cannot be filtered by the sampler.
    vec2 place = (gl_FragCoord.xy * sp_grid.z - sp_grid.xy + sp_field_grid.xy) / sp_field_grid.z;
    vec2 low = floor(place - 0.5) + 0.5, within = place - low;
    vec3 above = mix(sp_field_at(low), sp_field_at(low + vec2(1.0, 0.0)), within.x);
    vec3 below = mix(sp_field_at(low + vec2(0.0, 1.0)), sp_field_at(low + 1.0), within.x);
    vec3 values = mix(above, below, within.y);
#else
    vec3 values = sp_field_at(gl_FragCoord.xy);
#endif
    gl_FragColor = sp_pack(paint(values, sp_position()));
}
