precision highp float;

uniform sampler2D image;
uniform vec2 settings;
varying vec2 place;

void main() {
    vec4 texel = texture2D(image, place);
    // Sampling an sRGB texture gives linear light.
    vec3 curve = 1.055 * pow(max(texel.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    vec3 encoded = mix(12.92 * texel.rgb, curve, step(0.0031308, texel.rgb));
    gl_FragColor = vec4(mix(texel.rgb, encoded, settings.y), texel.a);
}
