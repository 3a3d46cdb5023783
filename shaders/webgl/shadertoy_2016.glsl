// Shadertoy's clock had another name in the days of WebGL 1.

#include "shadertoy.glsl"
#define iGlobalTime iTime
