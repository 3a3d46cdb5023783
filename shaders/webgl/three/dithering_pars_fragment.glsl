// -D DITHERING stands for a material's `dithering`: noise of up to half a level, with green against
// red and blue. three.js takes it from a sine hash; this noise is the same on every driver.

#ifdef DITHERING
vec3 dithering(vec3 color) {
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    return color + (noise - 0.5) / 255.0 * vec3(1.0, -1.0, 1.0);
}
#endif
