// The painter's finish for a smooth look: it enlarges the grid, and adds grain.
precision highp float;
uniform sampler2D sp_field;
uniform vec4 sp_grid;
uniform float u_grain, sp_grain_shift;
uniform vec3 sp_ground;
uniform float u_has_background, u_clear;

void main()
{
    vec2 pixel = vec2(gl_FragCoord.x, sp_grid.y - gl_FragCoord.y);
    vec2 place = pixel / sp_grid.z / ceil((sp_grid.xy - 0.5) / sp_grid.z);
    vec2 speck = fract((floor(pixel / sp_grid.w) + sp_grain_shift) * vec2(0.1373, 0.2719));
    speck += dot(speck, speck.yx + 37.71);
    float noise = fract(speck.x * speck.y) - 0.5;
    vec3 color = texture2D(sp_field, place).rgb;

    // A ground that meets the page, or lies under text, has no grain.
    vec3 off = abs(color - sp_ground);
    if (u_has_background + u_clear > 0.0)
        noise *= min(max(off.r, max(off.g, off.b)) * 255.0 / 4.0, 1.0);
    gl_FragColor = vec4(color + noise * u_grain, 1.0);
}
