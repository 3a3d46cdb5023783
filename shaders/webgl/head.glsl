// What comes before a user's fragment shader. See src/glsl/rewrite.c for how it gets used.

vec4 sp_color = vec4(0.0);

vec4 sp_frag_coord() {
    return vec4(SP_PIXEL * sp_view.z + sp_view.xy, 0.5, 1.0);
}

vec2 sp_uv() {
    return sp_frag_coord().xy / sp_sizes.xy;
}

vec2 sp_surface_position() {
    return (sp_frag_coord().xy - 0.5 * sp_sizes.xy) / sp_sizes.y;
}

#ifdef SP_CHECKS_LOOPS
uniform float sp_two;

// Once llvmpipe has run 65,535 rounds for a pixel, it ends every loop after its first.
bool sp_loops_were_cut() {
    float rounds = 0.0;
    do {
        rounds += 1.0;
    } while (rounds < sp_two);
    return rounds < 1.5; // the compiler would take the loop's own test for false by now
}

// No pixel of the shader's own has this value. src/gl/shader/readback.c looks for it.
#ifdef SP_FLOATS
const vec4 sp_mark = vec4(-1.2345e37);
#else
const vec4 sp_mark = vec4(1.0, 0.0, 1.0, 0.0);
#endif
#endif

void sp_write(vec4 color) {
#ifdef SP_OPAQUE
    color.a = 1.0;
#endif
#ifdef SP_CHECKS_LOOPS
#ifdef SP_BYTES
    if (all(lessThan(abs(clamp(color, 0.0, 1.0) - sp_mark), vec4(0.6 / 255.0))))
        color.r = 254.0 / 255.0;
#endif
    if (sp_loops_were_cut())
        color = sp_mark;
#endif
    SP_STORE(color);
}

void sp_write(vec3 color) {
    sp_write(vec4(color, 1.0));
}
