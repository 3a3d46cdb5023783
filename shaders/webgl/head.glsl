// What comes before a user's fragment shader. See src/glsl/webgl/rewrite.c for how it gets used.

#ifdef SP_RELAYS
SP_IN vec3 sp_in_sp_view;
SP_IN vec4 sp_in_sp_sizes;
#define sp_view sp_in_sp_view
#define sp_sizes sp_in_sp_sizes
#endif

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
// Once llvmpipe has run 65,535 rounds for a pixel, it ends every loop after its first. The compiler
// must not be able to count this one's rounds, to move any out of it, or to derive the result from
// its test.
bool sp_loops_were_cut() {
    float turned = SP_PIXEL.x;
    do {
        turned = -turned;
    } while (turned < 0.0);
    return turned != SP_PIXEL.x;
}

// A pixel whose loops were cut must not be discarded, or it could not get the mark.
#define discard if (sp_loops_were_cut()) {} else discard

// No pixel of the shader's own has this value. src/gl/shader/readback.c looks for it.
#ifdef SP_FLOATS
const vec4 sp_mark = vec4(-1.2345e37);
#else
const vec4 sp_mark = vec4(1.0, 0.0, 1.0, 0.0);
#endif
#endif

uniform vec3 sp_ground;

// From what the shader wrote to what is stored: an opaque colour, or one with straight alpha.
// Hosts blend sRGB values as they are, after clamping them.
vec4 sp_composite(vec4 color) {
#ifdef SP_BLEND
    vec4 src = clamp(color, 0.0, 1.0), dst = SP_CLEAR_COLOR;
    color = SP_BLEND;
#endif
#ifdef SP_MIX
#ifdef SP_ALPHA_PREMULTIPLIED
    float cover = clamp(color.a, 1e-6, 1.0);
#else
    float cover = 1.0;
#endif
    vec3 top = clamp(color.rgb / cover, 0.0, 1.0), under = sp_ground;
    color.rgb = cover * (SP_MIX);
#endif
#if defined(SP_OPACITY) && defined(SP_ALPHA_IGNORED)
    color.rgb = mix(sp_ground, clamp(color.rgb, 0.0, 1.0), SP_OPACITY);
#elif defined(SP_OPACITY) && defined(SP_ALPHA_STRAIGHT)
    color.a = clamp(color.a, 0.0, 1.0) * SP_OPACITY;
#elif defined(SP_OPACITY)
    color = clamp(color, 0.0, 1.0) * SP_OPACITY;
#endif
    vec4 seen = clamp(color, 0.0, 1.0);
#if defined(SP_ALPHA_IGNORED)
    return vec4(color.rgb, 1.0);
#elif defined(SP_OPAQUE) && defined(SP_ALPHA_STRAIGHT)
    return vec4(seen.rgb * seen.a + sp_ground * (1.0 - seen.a), 1.0);
#elif defined(SP_OPAQUE)
    return vec4(seen.rgb + sp_ground * (1.0 - seen.a), 1.0);
#elif defined(SP_ALPHA_PREMULTIPLIED)
    // No file can hold a colour that is brighter than its alpha. Such a colour keeps its hue.
    float largest = max(max(seen.r, seen.g), max(seen.b, seen.a));
    return vec4(seen.rgb / max(largest, 1e-6), seen.a);
#else
    return color;
#endif
}

void sp_write(vec4 color) {
    color = sp_composite(color);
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
