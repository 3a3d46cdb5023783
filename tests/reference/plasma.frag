// The plasma as a three.js page would draw it, with all of its work done at every pixel.
// With GRAIN at 0, the built-in plasma look must give the same picture.
#ifndef GRAIN
#define GRAIN 0.03
#endif

uniform vec2 uResolution, uMouse;
uniform float uTime;
varying vec2 vUv;

// The order of these operations sets their rounding, and so the picture.
float random(vec2 point)
{
    vec2 part = fract(point * vec2(123.34, 456.21));
    vec2 shifted = part + dot(part, part + 45.32);
    return fract(shifted.x * shifted.y);
}

float random_row(vec2 left, float across)
{
    return mix(random(left), random(left + vec2(1.0, 0.0)), across);
}

// Five octaves of value noise, each turned and twice as fine as the last.
float clouds(vec2 point)
{
    float total = 0.0;
    for (int octave = 1; octave <= 5; octave++) {
        vec2 corner = floor(point), inside = point - corner;
        vec2 ease = inside * inside * (3.0 - 2.0 * inside);
        float below = random_row(corner, ease.x);
        float above = random_row(corner + vec2(0.0, 1.0), ease.x);
        total += exp2(-float(octave)) * mix(below, above, ease.y);
        point = mat2(1.6, 1.2, -1.2, 1.6) * point;
    }
    return total;
}

vec2 two_clouds(vec2 point, vec4 offsets)
{
    return vec2(clouds(point + offsets.xy), clouds(point + offsets.zw));
}

vec3 paint(vec2 swell, vec2 curl, float body)
{
    vec3 cover = smoothstep(vec3(0.05, 0.3, 0.1), vec3(0.62, 0.95, 0.6),
                            vec3(body, 0.85 * dot(swell, swell), curl.x));
    vec3 levels = mix(vec3(6, 8, 16), vec3(18, 143, 141), cover.x);
    levels = mix(mix(levels, vec3(97, 65, 234), cover.y), vec3(247, 59, 143), cover.z);
    float peak = smoothstep(0.55, 0.97, body);
    return (levels + 0.55 * peak * peak * peak * vec3(158, 235, 255)) / 255.0;
}

void main()
{
    vec2 from_centre = (vUv - 0.5) * uResolution / uResolution.y;
    vec2 point = 1.55 * from_centre + 0.55 * (uMouse - 0.5);
    float drift = uTime / 20.0;

    vec2 swell = two_clouds(point, vec4(0.0, 0.0, 5.2, 1.3) + drift * vec4(0.0, 1.0, -0.6, -0.6));
    vec2 curl = two_clouds(point + 3.4 * swell,
                           vec4(1.7, 9.2, 8.3, 2.8) + drift * vec4(0.9, 0.9, -0.7, -0.7));
    vec3 color = paint(swell, curl, clouds(point + 3.6 * curl));

    float vignette = 1.0 - 0.6 * smoothstep(0.3, 1.3, length(from_centre));
    float grain = float(GRAIN) * (random(gl_FragCoord.xy + drift) - 0.5);
    gl_FragColor = vec4(pow(max(color * vignette + grain, 0.0), vec3(0.9)), 1.0);
}
