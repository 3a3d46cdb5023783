#if __VERSION__ == 100
attribute vec2 sp_corner;
#else
in vec2 sp_corner;
#endif

void main() {
    gl_Position = vec4(sp_corner, 0.0, 1.0);
}
