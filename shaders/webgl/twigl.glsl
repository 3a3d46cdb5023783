// What twigl declares in its "geekest" mode, where a shader is only the body of main(). The short
// names are globals, so that a shader may declare its own.

#define FC gl_FragCoord
#define gl_FragColor o

uniform vec2 resolution;
uniform vec2 mouse;
uniform float time;
uniform float frame;
uniform sampler2D b;
out vec4 o;

vec2 r = resolution;
vec2 m = mouse;
float t = time;
float f = frame;
float s = 0.0; // the loudness of its sound

const float PI = 3.141592653589793;
const float PI2 = 2.0 * PI;

vec3 hsv(float hue, float saturation, float value) {
    vec3 pure = clamp(abs(6.0 * fract(hue + vec3(3.0, 2.0, 1.0) / 3.0) - 3.0) - 1.0, 0.0, 1.0);
    return value * mix(vec3(1.0), pure, saturation);
}

mat2 rotate2D(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

mat3 rotate3D(float angle, vec3 axis) {
    vec3 n = normalize(axis);
    mat3 crossing = mat3(0.0, n.z, -n.y, -n.z, 0.0, n.x, n.y, -n.x, 0.0);
    return mat3(cos(angle)) + sin(angle) * crossing + (1.0 - cos(angle)) * outerProduct(n, n);
}

float fsnoise(vec2 p) {
    return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453);
}

float fsnoiseDigits(vec2 p) {
    return fract(sin(dot(p, vec2(0.129898, 0.78233))) * 437.585453);
}

// Simplex noise. To draw the site's picture, it has the hash and the gradients of McEwan and others,
// "Efficient computational noise in GLSL".

// One step of the hash of a lattice point: a polynomial modulo 289.
float sp_stir(float hash, float coordinate) {
    float x = hash + mod(coordinate, 289.0);
    x *= 34.0 * x + 1.0;
    return x - 289.0 * floor((x + 0.5) / 289.0);
}

// What one corner of a simplex adds, at `away` from it.
float sp_corner_share(vec4 gradient, vec4 away, float reach) {
    float near = max(reach - dot(away, away), 0.0);
    float shrink = 1.79284291400159 - 0.85373472095314 * dot(gradient, gradient);
    return near * near * near * near * shrink * dot(gradient, away);
}

float snoise2D(vec2 p) {
    const float skew = 0.366025403784439, unskew = 0.211324865405187;
    vec2 cell = floor(p + (p.x + p.y) * skew), within = p - cell + (cell.x + cell.y) * unskew;
    vec2 rank = within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        vec2 corner = step(float(2 - i), rank), at = cell + corner;
        float x = 2.0 * fract(sp_stir(sp_stir(0.0, at.y), at.x) * 0.024390243902439) - 1.0;
        vec4 gradient = vec4(x - floor(x + 0.5), abs(x) - 0.5, 0.0, 0.0);
        sum += sp_corner_share(gradient, vec4(within - corner + float(i) * unskew, 0.0, 0.0), 0.5);
    }
    return 130.0 * sum;
}

float snoise3D(vec3 p) {
    vec3 cell = floor(p + dot(p, vec3(1.0 / 3.0))), within = p - cell + dot(cell, vec3(1.0 / 6.0));
    vec3 leads = step(within.yzx, within), rank = leads + 1.0 - leads.zxy;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 corner = step(float(3 - i), rank), at = cell + corner;
        float hash = mod(sp_stir(sp_stir(sp_stir(0.0, at.z), at.y), at.x) + 0.5, 49.0);
        vec2 side = floor(vec2(hash / 7.0, mod(hash, 7.0))) * (2.0 / 7.0) + (0.5 / 7.0 - 1.0);
        float height = 1.0 - abs(side.x) - abs(side.y);
        side -= sign(side) * step(height, 0.0);
        sum += sp_corner_share(vec4(side, height, 0.0), vec4(within - corner + float(i) / 6.0, 0.0), 0.6);
    }
    return 42.0 * sum;
}

float snoise4D(vec4 p) {
    const float skew = 0.309016994374947, unskew = 0.138196601125011;
    vec4 cell = floor(p + dot(p, vec4(skew))), within = p - cell + dot(cell, vec4(unskew));
    vec4 leads = step(within.yzwx, within);
    vec2 across = step(within.zw, within.xy);
    vec4 rank = leads + 1.0 - leads.wxyz + vec4(across, 1.0 - across);
    float sum = 0.0;
    for (int i = 0; i < 5; i++) {
        vec4 corner = step(float(4 - i), rank), at = cell + corner;
        float hash = sp_stir(sp_stir(sp_stir(sp_stir(0.0, at.w), at.z), at.y), at.x);
        vec3 side = floor(7.0 * fract(hash * (1.0 / vec3(294.0, 49.0, 7.0)))) / 7.0 - 1.0;
        float height = 1.5 - dot(abs(side), vec3(1.0));
        side += float(height < 0.0); // every side is negative
        sum += sp_corner_share(vec4(side, height), within - corner + float(i) * unskew, 0.6);
    }
    return 49.0 * sum;
}

// twigl_end.glsl closes it.
void main() {
