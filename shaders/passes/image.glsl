// What an image look can read.
#include "passes/pack.glsl"

uniform highp sampler2D sp_image; // premultiplied
uniform vec4 sp_image_place;      // its top left corner and its size, in frame heights
uniform vec2 sp_image_size;       // in samples of the picture

// The image's colour at a position in the frame, with straight alpha. It is transparent outside.
vec4 image(vec2 p)
{
    vec2 place = (p - sp_image_place.xy) * vec2(1.0, -1.0) / sp_image_place.zw;
    vec2 inside = clamp((0.5 - abs(place - 0.5)) * sp_image_size + 0.5, 0.0, 1.0);
    vec4 color = texture2D(sp_image, place);
    return vec4(color.rgb / max(color.a, 1e-6), color.a * inside.x * inside.y);
}
