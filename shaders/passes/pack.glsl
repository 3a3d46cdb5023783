// Eight bits would band, and GLES2 has no deeper target, so three values share the four bytes:
// 11, 11 and 10 bits.
vec4 sp_pack(vec3 values)
{
    vec3 whole = floor(clamp(values, 0.0, 1.0) * vec3(2047.0, 2047.0, 1023.0) + 0.5);
    vec3 high = floor(whole * vec3(0.125, 0.125, 0.25));
    vec3 low = whole - high * vec3(8.0, 8.0, 4.0);
    return vec4(high, dot(low, vec3(32.0, 4.0, 1.0))) / 255.0;
}

vec3 sp_unpack(vec4 texel)
{
    vec4 bytes = floor(texel * 255.0 + 0.5);
    vec3 low = floor(bytes.a * vec3(0.03125, 0.25, 1.0));
    low.yz -= low.xy * vec2(8.0, 4.0);
    return (bytes.rgb * vec3(8.0, 8.0, 4.0) + low) / vec3(2047.0, 2047.0, 1023.0);
}
