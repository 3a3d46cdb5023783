// The painter's finish for inks, as finish/screen.c prints them.
precision highp float;
uniform highp sampler2D sp_field, sp_tile;
uniform vec4 sp_grid;
uniform vec3 sp_inks[16];
uniform float sp_last_ink, sp_tile_side, sp_gain;

void main()
{
    vec2 pixel = vec2(gl_FragCoord.x, sp_grid.y - gl_FragCoord.y);
    vec2 cell = floor(pixel / sp_grid.w);
    vec2 place = (cell + 0.5) * sp_grid.w / sp_grid.z / ceil((sp_grid.xy - 0.5) / sp_grid.z);
    float tone = dot(texture2D(sp_field, place).xy, vec2(1.0, 1.0 / 255.0));
    float threshold = fract(52.9829189 * fract(dot(cell, vec2(0.06711056, 0.00583715))));
    if (sp_tile_side > 0.0)
        threshold = (texture2D(sp_tile, fract((cell + 0.5) / sp_tile_side)).x * 255.0 + 0.5) / 256.0;

    float level = min((0.5 + (tone - 0.5) * sp_gain) * sp_last_ink + threshold, sp_last_ink);
    vec3 color = sp_inks[0];
    for (int ink = 1; ink < 16; ink++)
        color = level < float(ink) ? color : sp_inks[ink];
    gl_FragColor = vec4(color, 1.0);
}
