// How a ramp is mixed from the colours. `paper` is the ground's colour, with straight alpha.
#include "passes/blend.glsl"

uniform vec4 u_background;
uniform float sp_draws_alpha; // 1 makes a ramp of alpha, in all three channels

// sp_color() gives the colour at a whole `index`, or the last. WebGL 1 indexes an array only in a
// loop of fixed length. The renderer avoids those: llvmpipe unrolls them, and is slow to compile.
#ifdef SP_FIXED
#define SP_MOST_COLORS int(u_color_count)
vec3 sp_color(float index)
{
    return u_colors[int(clamp(index, 0.0, u_color_count - 1.0))];
}
#else
#define SP_MOST_COLORS MAX_COLORS
vec3 sp_color(float index)
{
    vec3 color = u_colors[0];
    for (int i = 1; i < MAX_COLORS; i++)
        color = float(i) <= min(index, u_color_count - 1.0) ? u_colors[i] : color;
    return color;
}
#endif

// The colour at any `index`, on a curve through those from `ends.x` to `ends.y`.
vec3 sp_accent(float index, vec2 ends)
{
    float whole = floor(index);
    vec4 near = clamp(whole + vec4(-1.0, 0.0, 1.0, 2.0), floor(ends.x), ceil(ends.y));
    vec3 from = sp_to_lab(sp_color(near.y)), to = sp_to_lab(sp_color(near.z));
    // Each of many unlike colours has little room, so the curve lingers on it. With few, it hurries
    // past, which widens the blends.
    float steps = ends.y - ends.x, unlike = smoothstep(0.1, 0.35, distance(from, to));
    float linger = smoothstep(2.0, 7.0, steps) * unlike + 0.5 * smoothstep(2.0, 4.0, steps) - 0.5;
    float t = mix(index - whole, smoothstep(0.0, 1.0, index - whole), linger);
    return sp_curve(sp_to_lab(sp_color(near.x)), from, to, sp_to_lab(sp_color(near.w)), t);
}

// The indices of the first and last accent, and the length of the path through them. Colours at
// either end that equal the ground are no accents; in a melt, they leave gradually.
vec3 sp_find_accents(vec4 paper)
{
    float first = 0.0, is_leading = 1.0, trailing = 0.0, path = 0.0, last_leg = 0.0;
    vec3 previous = sp_to_lab(u_colors[0]);
    for (int i = 0; i < SP_MOST_COLORS; i++) {
        if (float(i) >= u_color_count)
            break;
        vec3 lab = sp_to_lab(u_colors[i]);
        float is_ground = paper.a * smoothstep(-0.04, -0.01, -distance(u_colors[i], paper.rgb));
        float leg = distance(lab, previous) * (1.0 - is_leading);
        path += leg;
        last_leg = (last_leg + leg) * is_ground;
        is_leading *= is_ground;
        first += is_leading;
        trailing = (trailing + 1.0) * is_ground;
        previous = lab;
    }
    return vec3(first, max(u_color_count - 1.0 - trailing, first), path - last_leg);
}

// How the accents share the ramp. All but `ends` changes smoothly with the colours, for melts.
struct SpPlan {
    vec2 ends;      // the indices of the lowest accent and the highest
    float steps;    // between them
    float crowding; // 0 for a few accents, 1 for many
    float disorder; // 0 if they climb with the tone, 1 if they lie side by side along the hue
    float knee;     // the tone at which the ground is covered
};

SpPlan sp_plan(vec4 paper, vec3 base)
{
    vec3 found = sp_find_accents(paper);
    vec3 first = sp_to_lab(sp_color(found.x + 0.5)), last = sp_to_lab(sp_color(found.y + 0.5));
    float path = found.z + 1e-4, steps = max(found.y - found.x, 1.0);

    // A dark colour that thins out on a light background is grey, so the climb then starts from
    // the other end.
    vec2 gaps = abs(vec2(first.x, last.x) - base.x);
    bool is_reversed = u_has_background * paper.a > 0.5 && found.x < 0.5
                    && gaps.x > max(gaps.y + 0.15, 0.64);

    // Accents have no order to climb if they wander in lightness, or are nearly one colour.
    float is_lone = 1.0 - smoothstep(0.14, 0.16, path);
    float disorder = max(1.0 - smoothstep(0.45, 0.47, abs(last.x - first.x) / path), is_lone);

    // The further the lowest accent is from the ground, the more tones it takes to cover it.
    float gap = 1.6 * distance(is_reversed ? last : first, base);
    float crowding = smoothstep(2.0, 6.0, steps);
    float knee = mix(clamp(gap / (gap + path), 0.25, 0.48),
                     0.56 + 0.14 * is_lone - 0.07 * crowding, disorder);
    return SpPlan(is_reversed ? found.yx : found.xy, steps, crowding, disorder, knee);
}

// The tone of the highest accent. It is short of 1, so that the accent has some area.
const float sp_summit = 0.96;

// How far up the accents a tone is, from 0 to 1. High tones are rare, so they climb more slowly.
float sp_climb(SpPlan plan, float tone)
{
    float climb = clamp((tone - plan.knee) / (sp_summit - plan.knee), 0.0, 1.0);
    return climb * (1.0 + 0.5 * plan.crowding * (1.0 - climb));
}

vec3 sp_accent_at(SpPlan plan, float tone, float hue)
{
    float tilt = 0.14 * (smoothstep(0.2, 1.0, tone) - 0.55) * sin(3.1416 * hue);
    vec2 places = vec2(sp_climb(plan, tone), 1.1 * hue - 0.05 + tilt);
    // Between order and disorder both count in full, since an average would reach neither end.
    vec2 weights = min(2.0 * vec2(1.0 - plan.disorder, plan.disorder), 1.0);
    float along = clamp(0.5 + dot(places - 0.5, weights), 0.0, 1.0);
    vec2 span = vec2(min(plan.ends.x, plan.ends.y), max(plan.ends.x, plan.ends.y));
    return sp_accent(mix(plan.ends.x, plan.ends.y, along), span);
}

// Covering and climbing both come to rest at the knee. Adding this slope hides that terrace.
vec3 sp_through_knee(SpPlan plan, vec3 base, float tone)
{
    vec3 lowest = sp_to_lab(sp_color(plan.ends.x + 0.5));
    vec3 next = sp_to_lab(sp_color(mix(plan.ends.x, plan.ends.y, 1.0 / plan.steps) + 0.5));
    float stride = (sp_summit - plan.knee) / (plan.steps * (1.0 + 0.5 * plan.crowding));
    float below = min(tone / plan.knee, 1.0), above = min(sp_climb(plan, tone) * plan.steps, 1.0);
    float reach = stride * above * (1.0 - above) * (1.0 - above)
                - plan.knee * below * below * (1.0 - below);
    vec3 slope = sp_slope((lowest - base) / plan.knee, (next - lowest) / stride);
    return slope * reach * (1.0 - plan.disorder);
}

// An accent that covers the ground in part.
vec3 sp_lay(vec3 base, vec3 accent, float cover)
{
    float thin = cover * (1.0 - cover) * smoothstep(0.0, 0.2, distance(base, accent));
    vec3 lab = mix(base, accent, cover) + 2.5 * thin * sp_detour(base, accent, 0.7);
    // Thin colour keeps more of its chroma than a plain mix would, and so glows.
    lab.yz += 0.2 * thin * accent.yz;
    // Dark yellow is olive, so on a dark ground it thins to copper instead.
    lab.y += 1.5 * thin * max(accent.z, 0.0) * smoothstep(-0.14, -0.04, accent.y) * (1.0 - base.x);
    return lab;
}

// One texel of the ramp, with tone across and hue up.
vec4 sp_mix_ramp()
{
    vec2 place = floor(gl_FragCoord.xy) / (sp_ramp_side - 1.0);
    float tone = place.x;
    vec4 paper = mix(vec4(u_colors[0], 1.0), u_background, u_has_background);
    vec3 base = sp_to_lab(paper.rgb);
    SpPlan plan = sp_plan(paper, base);
    vec3 accent = sp_accent_at(plan, tone, place.y);
    float cover = smoothstep(0.0, plan.knee, tone);
    vec3 laid = sp_lay(base, accent, cover) + sp_through_knee(plan, base, tone);
    vec3 color = sp_from_lab(paper.a < 1.0 ? accent : laid);

    // With nothing to climb to, the highest tones shine on a dark ground and deepen on a light one.
    float start = plan.knee + 0.1 + 0.14 * plan.crowding;
    float peak = max(tone - start, 0.0) / (1.0 - start);
    peak *= peak * plan.disorder * smoothstep(0.2, 0.5, distance(accent, base));
    color = mix(mix(color, vec3(1.0), peak * (0.25 + 0.55 * color)),
                mix(color, 0.75 * color * color, 0.45 * peak), smoothstep(0.5, 0.7, base.x));

    // Over a ground that is not opaque, the browser does the blending. Tone 0 is always exact.
    if (paper.a < 1.0 || tone == 0.0)
        color = mix(paper.rgb * paper.a, color, cover);
    return sp_pack(mix(color, vec3(mix(paper.a, 1.0, cover)), sp_draws_alpha));
}
