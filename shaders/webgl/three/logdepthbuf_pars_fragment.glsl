// A flat picture has no depth buffer, so nothing reads this.

#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
uniform float logDepthBufFC;
#endif
