// An ink look's only pass.
#include "passes/grid.glsl"

void main()
{
    gl_FragColor = sp_pack(vec3(tone(sp_position()), 0.0, 0.0));
}
