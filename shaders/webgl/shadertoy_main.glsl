// What Shadertoy puts after every shader.

void main() {
    vec4 sp_result = vec4(0.0);
    vec2 sp_place = sp_frag_coord().xy;
    mainImage(sp_result, sp_place);
    sp_color = sp_result;
}
