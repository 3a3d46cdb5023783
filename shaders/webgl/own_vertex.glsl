// What comes before a user's vertex shader. Its main() is called from ours, which ends with
// sp_finish_vertex(). Code that is added after it defines sp_relay().

#if __VERSION__ == 100
#define SP_OUT varying
#else
// Interpolating a constant in perspective could change its last bit.
#define SP_OUT flat out
#endif

void sp_relay();

// The user's shader places the vertex in the whole frame, of which the target is only a part.
void sp_finish_vertex() {
    vec2 span = sp_sizes.zw * sp_view.z;
    vec2 shift = (sp_sizes.xy - 2.0 * sp_view.xy - span) / span;
    gl_Position.xy = gl_Position.xy * (sp_sizes.xy / span) + shift * gl_Position.w;
    sp_relay();
}
