// An ink look's only pass: its tone in two bytes.
#include "passes/grid.glsl"

void main()
{
    float whole = floor(clamp(tone(sp_position()), 0.0, 1.0) * 65535.0 + 0.5);
    float high = floor(whole / 256.0);
    gl_FragColor = vec4(high, whole - high * 256.0, 0.0, 0.0) / 255.0;
}
