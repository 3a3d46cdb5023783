// What comes before an ISF file's own vertex shader.

#define vv_vertShaderInit isf_vertShaderInit

in vec2 sp_corner;

vec2 sp_uv() {
    return ((0.5 * sp_corner + 0.5) * sp_sizes.zw * sp_view.z + sp_view.xy) / sp_sizes.xy;
}

void isf_vertShaderInit() {
    gl_Position = vec4(sp_corner, 0.0, 1.0);
}
