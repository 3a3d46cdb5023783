// Noise that is the same on every driver: each step of its hash is exact in 32-bit floats.
// It repeats after about 65 units, and is sound for coordinates up to 10,000.
#ifndef SP_NOISE
#define SP_NOISE

// Four whole numbers from 0 to 4093, one for each corner of a lattice square: (0,0), (1,0), (0,1)
// and (1,1). Squares modulo this prime stay below 2^24.
vec4 sp_corner_hashes(vec2 square)
{
    const float prime = 4093.0, inverse = 1.0 / 4093.0;
    float key = square.x * 654.0 + square.y * 1049.0;
    vec4 keys = key - prime * floor(key * inverse) + vec4(0.0, 654.0, 1049.0, 1703.0) - 2900.0;
    vec4 hashes = keys * keys;
    hashes -= prime * floor(hashes * inverse);
    hashes = hashes * hashes + keys;
    return hashes - prime * floor(hashes * inverse);
}

// Eases between the values at a square's corners.
float sp_blend_corners(vec4 corners, vec2 within)
{
    vec2 ease = within * within * (3.0 - 2.0 * within);
    vec2 edges = mix(corners.xz, corners.yw, ease.x);
    return mix(edges.x, edges.y, ease.y);
}

// Value noise, 0 to 1.
float value_noise(vec2 p)
{
    vec2 square = floor(p);
    return sp_blend_corners(sp_corner_hashes(square) * (1.0 / 4096.0), p - square);
}

// Gradient noise, about -0.7 to 0.7.
float gradient_noise(vec2 p)
{
    vec2 square = floor(p), within = p - square;
    vec4 hashes = sp_corner_hashes(square);
    vec4 across = hashes * (1.0 / 2048.0) - 1.0;
    vec4 up = fract(hashes * (1.0 / 64.0)) * 2.0 - 0.984375;
    vec4 ramps = across * (within.x - vec4(0.0, 1.0, 0.0, 1.0))
               + up * (within.y - vec4(0.0, 0.0, 1.0, 1.0));
    return sp_blend_corners(ramps, within);
}

#endif
