attribute vec2 sp_corner;

void main()
{
    gl_Position = vec4(sp_corner, 0.0, 1.0);
}
