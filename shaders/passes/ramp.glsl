// A smooth look's colours. They are mixed once into a small texture, which ramp() reads.
#include "passes/pack.glsl"

uniform vec3 u_colors[MAX_COLORS];
uniform float u_color_count;
uniform highp sampler2D sp_ramp;

const float sp_ramp_side = 128.0;

vec3 sp_ramp_at(vec2 texel)
{
    return sp_unpack(texture2D(sp_ramp, (texel + 0.5) / sp_ramp_side));
}

vec3 ground()
{
    return sp_ramp_at(vec2(0.0));
}

// Tone 0 is the ground. Higher tones cover it, and then climb through the other colours, the
// accents. Accents that do not run from dark to light are laid side by side instead, along `hue`.
vec3 ramp(float tone, float hue)
{
    vec2 place = clamp(vec2(tone, hue), 0.0, 1.0) * (sp_ramp_side - 1.0);
#if defined(SP_PART)
    // The renderer looks a sharp look's colours up itself, which on a CPU is far quicker.
    return vec3(tone, hue, 0.0);
#elif defined(SP_SHARP)
    // Nothing enlarges these pixels, so the top eight bits are enough.
    return texture2D(sp_ramp, (place + 0.5) / sp_ramp_side).rgb;
#else
    vec2 low = floor(place), within = place - low;
    return mix(mix(sp_ramp_at(low), sp_ramp_at(low + vec2(1.0, 0.0)), within.x),
               mix(sp_ramp_at(low + vec2(0.0, 1.0)), sp_ramp_at(low + 1.0), within.x), within.y);
#endif
}

#include "passes/mixing.glsl"
