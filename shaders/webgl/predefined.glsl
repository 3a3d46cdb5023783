// The macros that a browser defines.

#define GL_ES 1
#define GL_FRAGMENT_PRECISION_HIGH 1
#if __VERSION__ == 100
#define GL_OES_standard_derivatives 1
#endif
