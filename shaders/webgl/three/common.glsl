// The constants and helpers of three.js's <common> that a flat picture can use.

#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6

#ifndef saturate
#define saturate(a) clamp(a, 0.0, 1.0)
#endif
#define whiteComplement(a) (1.0 - saturate(a))

float pow2(float base) {
    return base * base;
}

vec3 pow2(vec3 base) {
    return base * base;
}

float pow3(float base) {
    return pow2(base) * base;
}

float pow4(float base) {
    return pow2(pow2(base));
}

float max3(vec3 values) {
    return max(values.x, max(values.y, values.z));
}

float average(vec3 values) {
    return (values.x + values.y + values.z) / 3.0;
}

float rand(vec2 place) {
    return fract(sin(mod(dot(place, vec2(12.9898, 78.233)), PI)) * 43758.5453);
}

float precisionSafeLength(vec3 vector) {
    return length(vector);
}

vec3 transformDirection(vec3 direction, mat4 transform) {
    return normalize(mat3(transform) * direction);
}

vec3 inverseTransformDirection(vec3 direction, mat4 transform) {
    return normalize(direction * mat3(transform));
}

vec2 equirectUv(vec3 direction) {
    float latitude = asin(clamp(direction.y, -1.0, 1.0));
    return 0.5 + vec2(atan(direction.z, direction.x) / PI2, latitude / PI);
}

vec3 BRDF_Lambert(vec3 albedo) {
    return albedo / PI;
}
