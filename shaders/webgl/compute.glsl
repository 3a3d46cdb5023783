// The same as fragment.glsl, for a compute shader. src/gl/shader/program.c has the group's size too.

layout(local_size_x = 16, local_size_y = 8) in;
layout(std430, binding = 0) writeonly buffer sp_Target {
    uint sp_pixels[];
};

#define SP_PIXEL (vec2(gl_GlobalInvocationID.xy) + 0.5)

void SP_STORE(vec4 color) {
    uvec2 place = gl_GlobalInvocationID.xy, size = uvec2(sp_sizes.zw);
    if (all(lessThan(place, size)))
        sp_pixels[place.y * size.x + place.x] = packUnorm4x8(color);
}
