// What three.js declares for a ShaderMaterial, with a renderer's default sRGB output.

#define HIGH_PRECISION

uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;

vec4 LinearTransferOETF(vec4 color) {
    return color;
}

vec4 sRGBTransferEOTF(vec4 color) {
    vec3 curve = pow((max(color.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(color.rgb / 12.92, curve, greaterThan(color.rgb, vec3(0.04045))), color.a);
}

vec4 sRGBTransferOETF(vec4 color) {
    vec3 curve = 1.055 * pow(max(color.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(12.92 * color.rgb, curve, greaterThan(color.rgb, vec3(0.0031308))), color.a);
}

vec4 linearToOutputTexel(vec4 color) {
    return sRGBTransferOETF(color);
}

float luminance(const in vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// -D TONE_MAPPING gives ACESFilmicToneMapping, which React Three Fiber turns on: Stephen Hill's
// fit of the ACES curve, brightened as three.js does.
#ifdef TONE_MAPPING
vec3 toneMapping(vec3 color) {
    vec3 x = color / 0.6 * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840,
                                0.13383, 0.83777);
    x = (x * x + 0.0245786 * x - 0.000090537) / (0.983729 * x * x + 0.4329510 * x + 0.238081);
    x *= mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    return clamp(x, 0.0, 1.0);
}
#endif
