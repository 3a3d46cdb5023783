// A sharp look's second pass. Reading the field costs more than painting, so each fragment reads it
// once for 2x2 samples, and writes a byte for each: the tone, or in a second draw the hue.
#include "passes/square.glsl"

float sp_sample(SpSquare square, vec2 offset)
{
    vec2 p = sp_position() + offset * vec2(1.0, -1.0) * (sp_grid.z / sp_grid.w);
    return paint(sp_blend(square, offset), p)[SP_PART];
}

void main()
{
    SpSquare square = sp_square();
    gl_FragColor = vec4(sp_sample(square, vec2(-0.25, -0.25)), sp_sample(square, vec2(0.25, -0.25)),
                        sp_sample(square, vec2(-0.25, 0.25)), sp_sample(square, vec2(0.25, 0.25)));
}
