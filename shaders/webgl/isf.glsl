// What the Interactive Shader Format declares for every shader.

uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;
uniform vec4 DATE;

#define isf_FragNormCoord sp_uv()
#define vv_FragNormCoord sp_uv()

#define IMG_SIZE(image) vec2(textureSize(image, 0))
#define IMG_NORM_PIXEL(image, place) texture(image, place)
#define IMG_PIXEL(image, place) texture(image, (place) / IMG_SIZE(image))
#define IMG_THIS_NORM_PIXEL(image) texture(image, sp_uv())
#define IMG_THIS_PIXEL(image) texture(image, sp_uv())
