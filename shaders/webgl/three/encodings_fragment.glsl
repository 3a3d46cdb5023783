// The name of colorspace_fragment before three.js r154.
#include "colorspace_fragment.glsl"
