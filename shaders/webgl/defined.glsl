// Where GLSL leaves a result undefined, these functions give the one that Chromium and GPUs agree on.
// They cost nothing for constant arguments. src/glsl/webgl/undefined.h tells how they get called.

// Always 0, but the compiler cannot know that, so it cannot fold a sum that includes it.
uniform float sp_runtime_zero;

// Loops over an array to zero it. One of more than 32 elements is skipped: it is indexed by
// variables, and llvmpipe starts such an array at zero.
#define SP_EACH(count) \
    for (int sp_index = 0; sp_index < (int(count) <= 32 ? int(count) : 0); sp_index++)

#define SP_FLOATS_OF(F) F(float) F(vec2) F(vec3) F(vec4)
#define SP_VECTORS_OF(F) F(vec2) F(vec3) F(vec4)
#define SP_AS_IS(name, T) T name(T x) { return x; }
#define SP_AS_ARE(name, A, B, C, D) SP_AS_IS(name, A) SP_AS_IS(name, B) SP_AS_IS(name, C) SP_AS_IS(name, D)
#define SP_BY_COMPONENT(name) \
    vec2 name(vec2 a, vec2 b) { return vec2(name(a.x, b.x), name(a.y, b.y)); } \
    vec3 name(vec3 a, vec3 b) { return vec3(name(a.xy, b.xy), name(a.z, b.z)); } \
    vec4 name(vec4 a, vec4 b) { return vec4(name(a.xy, b.xy), name(a.zw, b.zw)); }

// llvmpipe compiles a division by a constant zero into garbage. Its compiler does not treat the
// smallest float as zero, but the running shader does.
#define SP_DIVISOR(T) T sp_divisor(T x) { return x + 1e-45; }
SP_FLOATS_OF(SP_DIVISOR)
SP_AS_ARE(sp_divisor, int, ivec2, ivec3, ivec4)
SP_AS_IS(sp_divisor, mat2)
SP_AS_IS(sp_divisor, mat3)
SP_AS_IS(sp_divisor, mat4)

// A driver takes a derivative from one sample to the next, which may be more than a pixel away.
uniform float sp_derivative_scale;
#define SP_PER_PIXEL(T) T sp_per_pixel(T derivative) { return derivative * sp_derivative_scale; }
SP_FLOATS_OF(SP_PER_PIXEL)

// Mesa counts a loop's rounds by multiplying, which can differ by one from adding up an increment
// that is not exact. This hides such an increment from the compiler.
float sp_increment(float x) {
    return fract(x * 1024.0) == 0.0 ? x : x + sp_runtime_zero;
}

int sp_within(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

// Equal edges give a hard edge, as step() does.
#define SP_SMOOTHSTEP(T, Edge) \
    T sp_smoothstep(Edge from, Edge to, T x) { \
        T t = clamp((x - from) / sp_divisor(to - from), 0.0, 1.0); \
        return t * (t * (3.0 - 2.0 * t)); \
    }
#define SP_SMOOTHSTEPS(T) SP_SMOOTHSTEP(T, T) SP_SMOOTHSTEP(T, float)
SP_SMOOTHSTEP(float, float)
SP_VECTORS_OF(SP_SMOOTHSTEPS)

// As in C: a negative base has whole powers, and 0 to the power of 0 is 1.
float sp_pow(float base, float power) {
    float result = pow(abs(base), power);
    float at_zero = power == 0.0 ? 1.0 : exp2(128.0);
    float with_sign = fract(0.5 * power) == 0.0 ? result : -result;
#ifdef SP_RECORDED // Chromium, in which the page was seen, drops the sign
    float below_zero = fract(power) == 0.0 ? with_sign : result;
#else
    float below_zero = fract(power) == 0.0 ? with_sign : sqrt(-1.0);
#endif
    result = base >= 0.0 ? result : below_zero;
    return power <= 0.0 && base == 0.0 ? at_zero : result;
}
SP_BY_COMPONENT(sp_pow)

#define SP_ATAN(T) T sp_atan(T slope) { return atan(slope); }
SP_FLOATS_OF(SP_ATAN)
float sp_atan(float y, float x) {
    float angle = atan(y, x);
    return y == 0.0 && x == 0.0 ? 0.0 : angle;
}
SP_BY_COMPONENT(sp_atan)

// If `low` is above `high`, the result is `low`.
float sp_clamp(float x, float low, float high) {
    return max(min(x, high), low);
}

#if __VERSION__ > 100
SP_AS_ARE(sp_divisor, uint, uvec2, uvec3, uvec4)

// A negative float becomes the unsigned number 0.
#define SP_UNSIGNED(T) T sp_unsigned(T x) { return max(x, 0.0); }
SP_FLOATS_OF(SP_UNSIGNED)
SP_AS_ARE(sp_unsigned, int, ivec2, ivec3, ivec4)
SP_AS_ARE(sp_unsigned, uint, uvec2, uvec3, uvec4)
SP_AS_ARE(sp_unsigned, bool, bvec2, bvec3, bvec4)
#endif
