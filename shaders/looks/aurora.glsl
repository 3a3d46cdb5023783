// Aurora: curtains of light, each bright along its hem and combed upwards into rays.
#include "lib/noise.glsl"
#include "looks/parts/stage.glsl"

// Above 1 in a frame that is narrower than 16:9, where the curtains are taller.
float narrowness()
{
    return pow(1.8 / u_aspect, 0.25);
}

// Curtains hang upright whichever side is clear, so this moves them into the room without turning.
vec2 sky(vec2 frame)
{
    float side = clear_side().x;
    vec2 p = in_frame(frame + vec2(0.2 * side * u_aspect, 0.0));
    p *= vec2((1.0 + 0.45 * abs(side)) * narrowness(), 1.0 / (narrowness() * narrowness()));
    p.y -= (side > 0.0 ? -u_tilt : u_tilt) * p.x * (u_clear > 2.0 ? 0.3 : 1.0);
    if (u_clear < 3.0)
        return p;
    // Above and below text, the hems follow the shore.
    bool is_above = u_clear == 4.0 || (u_clear == 5.0 && is_upper_corner(frame));
    float y = 0.44 * (room(frame) - 0.5) * (is_above ? 1.0 : -1.0) + (is_above ? -0.08 : -0.06);
    return vec2(u_clear == 5.0 ? 1.3 * p.x + (is_above ? 0.4 : -0.4) : p.x, y - 0.3 * u_tilt * p.x);
}

// The tone and the hue.
vec3 field(vec2 frame)
{
    vec2 p = sky(frame) * u_zoom;
    // The rays lean towards a point far overhead.
    float x = p.x * (1.0 + 0.25 * frame.y) + 0.08 * frame.y;
    // Beside text the curtains dwindle into the distance.
    float near = u_clear == 1.0 || u_clear == 2.0 ? 0.15 + 1.05 * shore(frame, 1.0, 0.0) : 1.0;
    float y = (p.y + 0.16) / near;

    float hue_rate = (1.0 + 0.75 * abs(clear_side().x)) * narrowness();
    float glow = 1e-12, hue = 0.0;
    for (int i = 0; i < 3; i++) {
        float layer = float(i);
        vec4 phases = crossing(vec2(4.5 * x, 0.0), layer);
        // Pleats crowd the rays together, and kink the hem.
        float pleat = 2.6 * phases.x + 1.5 * sin(phases.z), along = x + 0.04 * u_warp * sin(pleat);
        float hem = layer * (0.15 - 0.1 * x)
                  + u_warp * (0.055 * sin(phases.x) + 0.03 * sin(phases.w) + 0.012 * cos(pleat));
        vec2 comb = vec2(along, 7.0 * layer) + u_seed.xy;
        float broad = value_noise(comb * vec2(13.0, 1.0) + drift(vec2(0.5, 0.6)));
        float fine = value_noise(comb * vec2(58.0, 1.0) + counter_drift(vec2(0.9, 1.1)));
        float rays = u_rays * (0.55 * broad + 0.45 * fine - 0.5);

        // The nearest curtain is brightest and crispest. Each swells and fades along its length.
        float swell = 0.5 + 0.5 * cos((4.0 + layer) * x + 2.4 * layer + 0.9 * sin(phases.y));
        float strength = i == 0 ? 0.72 + 0.33 * swell : (0.6 - 0.11 * layer) * (0.15 + swell);
        float above = y - hem, soft = 0.02 + 0.018 * layer;
        float reach = u_height * (0.085 + 0.06 * swell) * exp(1.2 * rays);
        float fall = exp((0.055 - sqrt(above * above + 0.003)) / reach);
        float light = mix(0.2 * exp(-60.0 * above * above), fall, smoothstep(-soft, soft, above));
        light *= strength * (1.0 + 0.22 * rays) * shore(frame, 0.3, clamp(0.2 - rays, 0.0, 1.0));
        // Cubes add up to little more than the brightest curtain, so overlaps do not burn out.
        float weight = light * light * light;
        glow += weight;
        hue += weight * (0.5 + hue_rate * x + 0.12 * layer + 0.4 * above);
    }
    float tone = pow(glow, 1.0 / 3.0) * (1.0 + u_balance) - 1e-3;
    return vec3(tone, bounce(hue / glow), 0.0);
}

vec3 paint(vec3 field, vec2 p)
{
    return ramp(field.x, field.y);
}
