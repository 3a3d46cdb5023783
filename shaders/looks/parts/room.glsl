// The room that is left for the art, beside the part of the frame that is kept clear for text.
#include "looks/parts/waves.glsl"

// The direction of the clear side from the centre, or 0.
vec2 clear_side()
{
    return vec2(u_clear == 2.0, u_clear == 3.0) - vec2(u_clear == 1.0, u_clear == 4.0);
}

// From -0.5 to 0.5 along the edge of the clear part.
float alongshore(vec2 p)
{
    vec2 q = p / vec2(u_aspect, 1.0);
    return u_clear == 1.0 || u_clear == 2.0 ? q.y : q.x;
}

// Which of the two corners round a clear centre a point is nearer.
bool is_upper_corner(vec2 p)
{
    return 2.89 * p.y * u_aspect > 2.36 * p.x;
}

// The way from the clear part to the far side of the frame, as about 0 to 1. It is below 0 all over
// the clear part, and a little beyond, since enlarging the grid spreads each sample.
float room(vec2 p)
{
    vec2 q = p / vec2(u_aspect, 1.0);
    // The shore leans and rolls, but only ever away from the text.
    float roll = 0.5 + 0.5 * waves(q * 6.0, 5.0), rise = 0.5 + alongshore(p);
    float lean = u_clear == 3.0 ? 1.0 - rise : rise;
    float margin = 0.018 * max(abs(clear_side().x) / u_aspect, 1.0);
    float beside = (0.166 - margin - dot(q, clear_side())) * 1.75
                 - 0.2 * lean * lean - 0.22 * roll * roll;

    // Round the centre the art is two crescents in opposite corners: a ring would be a porthole.
    vec2 oval = vec2(2.36 * q.x - 2.89 * q.y, 1.25 * q.x + 1.53 * q.y);
    float radius = length(oval) + 1e-4, tip = oval.y * oval.y / (radius * radius);
    float around = (radius - 0.96) - 0.7 * tip * tip - 0.2 * roll * roll;
    return u_clear == 0.0 ? 1.0 : u_clear == 5.0 ? around : beside;
}

// What a look multiplies its tone by: 0 in the clear part, and 1 from `depth` into the room.
// `ragged`, on 0..1, holds the shore back, so that it follows the look's own shapes.
float shore(vec2 p, float depth, float ragged)
{
    float inland = clamp(room(p) / depth, 0.0, 1.0);
    float short_of = 1.0 - max(inland - 0.8 * ragged * (1.0 - inland), 0.0);
    return 1.0 - short_of * short_of;
}
