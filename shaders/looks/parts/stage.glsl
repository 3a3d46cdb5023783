// Coordinates that compose a look in its room. The look needs a `parallax` parameter.
#include "looks/parts/room.glsl"

// Units in which every frame has an area of 1, so that a portrait shows as much as a landscape.
vec2 in_frame(vec2 p)
{
    return p * inversesqrt(u_aspect) + u_pointer.xy * u_parallax;
}

// The frame's width and height in those units.
vec2 frame_shape()
{
    return vec2(u_aspect, 1.0) * inversesqrt(u_aspect);
}

// Coordinates for shapes that run along x, near y = 0. With nothing clear, that is `degrees` from
// level. Otherwise they slant across the room, and bend to follow the shore, where y is 0.42.
vec2 stage(vec2 p, float degrees)
{
    if (u_clear == 0.0)
        return turn(in_frame(p), degrees);
    vec2 q = p / vec2(u_aspect, 1.0), side = abs(clear_side()), place;
    float inland = room(p);
    if (u_clear == 5.0) {
        // The two corners show different stretches of the art.
        float along = 0.9 * q.x + 0.7 * q.y, corner = q.x - q.y;
        place = vec2(along + 0.3 * corner, 0.115 - 0.36 * inland - 0.1 * corner * along);
    } else {
        // How deep the room is, against a square frame's.
        float depth = pow(u_aspect, 0.35 * (side.x - side.y)), along = alongshore(p) / sqrt(depth);
        float slant = u_clear == 3.0 ? -0.2 : 0.24 + 0.12 * side.x;
        place = vec2(along, 0.58 * depth * (0.46 - inland) + slant * along);
    }
    place += 0.5 * u_pointer.xy * u_parallax;
    return vec2(place.x, mix(place.y, 0.42, exp(-9.0 * max(inland, 0.0))));
}

// A hue for ramp() that crosses the art once, with a little to spare.
float sweep(vec2 p)
{
    vec2 q = p / vec2(u_aspect, 1.0);
    // Each corner round a clear centre has all of the hues.
    return 0.5 + (u_clear == 5.0 ? 1.45 * (q.x + 0.8 * q.y) : 1.25 * alongshore(p));
}

// Turns a hue back at 0 and 1, so that no colour lies flat beyond them.
float bounce(float hue)
{
    return 1.0 - abs(mod(hue, 2.0) - 1.0);
}
