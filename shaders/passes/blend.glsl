// Blends between colours. They are made in OKLab with squares for both of its curves, which blends
// as well, costs far less and rounds alike on every driver. x is lightness; yz is hue and chroma.

const mat3 sp_cones_of_rgb = mat3(0.4122215, 0.2119035, 0.0883025, 0.5363325, 0.6806995, 0.2817188,
                                  0.0514460, 0.1073970, 0.6299787);
const mat3 sp_lab_of_cones = mat3(0.2104543, 1.9779985, 0.0259040, 0.7936178, -2.4285922, 0.7827718,
                                  -0.0040720, 0.4505937, -0.8086758);
const mat3 sp_cones_of_lab = mat3(1.0, 1.0, 1.0, 0.3963378, -0.1055613, -0.0894842, 0.2158038,
                                  -0.0638542, -1.2914855);
const mat3 sp_rgb_of_cones = mat3(4.0767417, -1.2684380, -0.0041961, -3.3077116, 2.6097574,
                                  -0.7034186, 0.2309699, -0.3413194, 1.7076147);

// A root is steep near 0, where blends would draw a line. Channels are lifted clear of that.
const float sp_toe = 0.25;

vec3 sp_to_lab(vec3 rgb)
{
    return sp_lab_of_cones * (sqrt(sp_cones_of_rgb * ((rgb + sp_toe) * (rgb + sp_toe))) - sp_toe);
}

vec3 sp_from_lab(vec3 lab)
{
    vec3 cones = sp_cones_of_lab * lab + sp_toe;
    return clamp(sqrt(max(sp_rgb_of_cones * (cones * cones), 0.0)) - sp_toe, 0.0, 1.0);
}

// What to add halfway between two colours, so that far hues meet round the wheel and not in grey.
// With less `resolve`, it changes sides more gradually as the hues pass opposite.
vec3 sp_detour(vec3 from, vec3 to, float resolve)
{
    vec2 chromas = vec2(length(from.yz), length(to.yz)) + 1e-4;
    vec2 a = from.yz / chromas.x, b = to.yz / chromas.y, aside = vec2(b.y - a.y, a.x - b.x);
    // Opposite hues could go either way round. They lean to pink and blue: dark yellow is mud.
    float side = clamp(resolve * dot(aside, a + b + vec2(0.25, -0.3)), -1.0, 1.0);
    float apart = smoothstep(-0.2, 1.1, -dot(a, b)), chroma = min(chromas.x, chromas.y);
    vec2 push = 0.42 * side * apart * chroma * aside;
    return vec3(0.4 * apart * chroma + 0.8 * max(push.y, 0.0), push);
}

// The slope at a colour between two steps. It is 0 at a peak, so the curve never overshoots.
vec3 sp_slope(vec3 before, vec3 after)
{
    return (before * abs(after) + after * abs(before)) / (abs(before) + abs(after) + 1e-6);
}

// The curve from b to c, with no corner where it meets those from a and to d: the eye sees a line
// at a corner.
vec3 sp_curve(vec3 a, vec3 b, vec3 c, vec3 d, float t)
{
    float u = 1.0 - t;
    return mix(b, c, t * t * (3.0 - 2.0 * t)) + 16.0 * t * t * u * u * sp_detour(b, c, 12.0)
         + t * u * (u * sp_slope(b - a, c - b) - t * sp_slope(c - b, d - c));
}
