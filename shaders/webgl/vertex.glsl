// The vertex stage of a shader that has none. What follows it defines sp_relay().

#if __VERSION__ == 100
#define SP_OUT varying
attribute vec2 sp_corner;
#else
#define SP_OUT out
in vec2 sp_corner;
#endif

void sp_relay();

void main() {
    sp_relay();
    gl_Position = vec4(sp_corner, 0.0, 1.0);
}
