#version 300 es
#include <common>
#define JOIN(a, b) a##b
#if defined(BUFFER_0) && 1 << 2 > 3
#undef JOIN
#elif 0
#error never
#endif
uniform sampler2D u_buffer0, backbuffer;
uniform mediump vec2 u_res, u_mouse;
flat in vec2 vUv, other;
layout(location = 0) out vec4 result;
const int N = 2;
struct Pair { float x[N]; } pair;
float aspect = u_res.x / u_res.y, list[3];
Pair sign(out vec2 v, int) { v[N] /= fract(sin(aspect) * 43758.5); }
void main() {
    for (float x = 0.; x < 1.; x += .1) list[uint(x)] = pow(x, clamp(0., 1., x));
    result = texture(backbuffer, gl_FragCoord.xy);
}
