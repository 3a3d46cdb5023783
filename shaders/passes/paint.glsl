// A smooth look's second pass, from field to colours.
#include "passes/grid.glsl"

uniform highp sampler2D sp_field;
uniform vec2 sp_field_size;

void main()
{
    vec3 values = sp_unpack(texture2D(sp_field, gl_FragCoord.xy / sp_field_size));
    gl_FragColor = sp_pack(paint(values, sp_position()));
}
