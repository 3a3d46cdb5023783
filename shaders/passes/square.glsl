// Reading a look's field, from a pass that is drawn on a finer grid.
#include "passes/grid.glsl"

uniform highp sampler2D sp_field;
uniform vec2 sp_field_size;
uniform vec4 sp_field_grid;

// The field's four samples around a fragment. Packed values cannot be filtered by the sampler.
struct SpSquare {
    vec3 corner, across, down, twist;
    vec2 centre; // the fragment's, from the corner
};

vec3 sp_field_at(vec2 centre)
{
    return sp_unpack(texture2D(sp_field, centre / sp_field_size));
}

SpSquare sp_square()
{
    vec2 place = (gl_FragCoord.xy * sp_grid.z - sp_grid.xy + sp_field_grid.xy) / sp_field_grid.z;
    // The nudge picks the same square on every driver when the fragment lies on a sample.
    vec2 low = floor(place - 0.49) + 0.5;
    vec3 a = sp_field_at(low), b = sp_field_at(low + vec2(1.0, 0.0));
    vec3 c = sp_field_at(low + vec2(0.0, 1.0)), d = sp_field_at(low + 1.0);
    return SpSquare(a, b - a, c - a, d - c - (b - a), place - low);
}

// `offset` is in fragments.
vec3 sp_blend(SpSquare square, vec2 offset)
{
    vec2 within = square.centre + offset * (sp_grid.z / sp_field_grid.z);
    return square.corner + square.across * within.x
         + (square.down + square.twist * within.x) * within.y;
}
