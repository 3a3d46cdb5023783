// Built-in functions that give, where GLSL leaves the result open, what GPUs and browsers give.

#define SP_SMOOTHSTEP(T, Edge)                                                                     \
    T sp_smoothstep(Edge from, Edge to, T x) {                                                     \
        return smoothstep(from, to, x);                                                            \
    }
SP_SMOOTHSTEP(float, float)
SP_SMOOTHSTEP(vec2, float)
SP_SMOOTHSTEP(vec3, float)
SP_SMOOTHSTEP(vec4, float)
SP_SMOOTHSTEP(vec2, vec2)
SP_SMOOTHSTEP(vec3, vec3)
SP_SMOOTHSTEP(vec4, vec4)
