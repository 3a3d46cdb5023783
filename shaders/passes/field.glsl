// A smooth look's first pass, which every palette shares.
#include "passes/grid.glsl"

void main()
{
    gl_FragColor = sp_pack(field(sp_position()));
}
