// Warped noise in three inks as a WebGL page would draw it, with all of its work done at every
// pixel. It has the sine hash that such pages use, so each driver draws other shapes.
precision highp float;

uniform vec2 u_res;
uniform float u_time;
uniform float u_cell;          // the side of a cell, in device pixels
uniform vec3 u_c0, u_c1, u_c2; // the inks, from dark to light

// The height at `point` of a plane through `corner` with a random slope.
float slope(vec2 corner, vec2 point)
{
    vec2 gradient = fract(43758.5453 * sin(corner * mat2(127.1, 311.7, 269.5, 183.3))) - 0.5;
    return dot(gradient, point - corner);
}

// Four octaves of gradient noise, around 0.
float ripples(vec2 point)
{
    float total = 0.0;
    for (int octave = 0; octave < 4; octave++) {
        vec2 low = floor(point), high = low + 1.0, inside = point - low;
        vec2 ease = inside * inside * (3.0 - 2.0 * inside);
        vec2 left = vec2(slope(low, point), slope(vec2(low.x, high.y), point));
        vec2 right = vec2(slope(vec2(high.x, low.y), point), slope(high, point));
        vec2 rows = mix(left, right, ease.x);
        total += exp2(-float(octave)) * mix(rows.x, rows.y, ease.y);
        point = 2.0 * point + 7.3;
    }
    return total;
}

void main()
{
    vec2 cell = floor(gl_FragCoord.xy / u_cell);
    vec2 point = (2.0 * u_cell * (cell + 0.5) - u_res) / u_res.y;
    float drift = u_time / 10.0;
    vec2 push = vec2(ripples(point + drift), ripples(point - drift));
    float tone = smoothstep(-0.5, 0.5, ripples(point + 2.0 * push));

    // Jorge Jimenez's interleaved gradient noise picks one of the two inks nearest the tone.
    float threshold = fract(52.9829189 * fract(dot(cell, vec2(0.06711056, 0.00583715))));
    vec2 passed = step(vec2(0.0, 1.0) + threshold, vec2(2.0 * tone));
    gl_FragColor = vec4(mix(mix(u_c0, u_c1, passed.x), u_c2, passed.y), 1.0);
}
