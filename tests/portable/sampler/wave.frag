void mainImage(out vec4 color, vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    color = texture(iChannel0, uv + 0.05 * sin(6.0 * uv.yx + iTime));
}
