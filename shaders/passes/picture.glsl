// An image look's second pass, which lays its picture over an opaque ground.
#include "passes/square.glsl"

uniform vec4 u_background;

void main()
{
    vec4 color = picture(sp_blend(sp_square(), vec2(0.0)), sp_position());
    vec3 laid = mix(u_background.rgb, color.rgb, color.a);
    gl_FragColor = u_background.a > 0.0 ? vec4(laid, 1.0) : color;
}
