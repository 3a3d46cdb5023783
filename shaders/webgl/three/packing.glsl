// The functions of three.js's <packing>, which keep normals and depths in 8-bit channels.

vec3 packNormalToRGB(vec3 normal) {
    return 0.5 + 0.5 * normalize(normal);
}

vec3 unpackRGBToNormal(vec3 color) {
    return color * 2.0 - 1.0;
}

// A depth is written as digits in base 256, the largest first. The last channel has what is left.
vec3 sp_depth_digits(float depth) {
    return depth >= 1.0 ? vec3(1.0)
                        : floor(256.0 * fract(max(depth, 0.0) * vec3(1.0, 256.0, 65536.0))) / 255.0;
}

float sp_depth_rest(float depth, float scale) {
    return depth >= 1.0 ? 1.0 : fract(max(depth, 0.0) * scale);
}

vec2 packDepthToRG(float depth) {
    return vec2(sp_depth_digits(depth).r, sp_depth_rest(depth, 256.0));
}

vec3 packDepthToRGB(float depth) {
    return vec3(sp_depth_digits(depth).rg, sp_depth_rest(depth, 65536.0));
}

vec4 packDepthToRGBA(float depth) {
    return vec4(sp_depth_digits(depth), sp_depth_rest(depth, 16777216.0));
}

float unpackRGToDepth(vec2 color) {
    return (255.0 * color.r + color.g) / 256.0;
}

float unpackRGBToDepth(vec3 color) {
    return unpackRGToDepth(vec2(color.r, unpackRGToDepth(color.gb)));
}

float unpackRGBAToDepth(vec4 color) {
    return unpackRGToDepth(vec2(color.r, unpackRGBToDepth(color.gba)));
}

vec4 pack2HalfToRGBA(vec2 pair) {
    vec2 fine = fract(255.0 * pair);
    return vec4(pair - fine / 255.0, fine).xzyw;
}

vec2 unpackRGBATo2Half(vec4 color) {
    return color.rb + color.ga / 255.0;
}

// In view space, z runs from -near to -far while the depth runs from 0 to 1.
float viewZToOrthographicDepth(float z, float near, float far) {
    return (-z - near) / (far - near);
}

float orthographicDepthToViewZ(float depth, float near, float far) {
    return -mix(near, far, depth);
}

float viewZToPerspectiveDepth(float z, float near, float far) {
    return viewZToOrthographicDepth(z, near, far) * far / -z;
}

float perspectiveDepthToViewZ(float depth, float near, float far) {
    return -near * far / mix(far, near, depth);
}
