// Where a fragment shader's pixel is, and where its colour goes.

#define SP_PIXEL gl_FragCoord.xy

#if __VERSION__ == 100
#define SP_IN varying
#define SP_STORE(color) gl_FragColor = color
#else
#ifdef SP_OWN_VERTEX
#define SP_IN flat in
#else
#define SP_IN in
#endif
out vec4 sp_target;
#define SP_STORE(color) sp_target = color
#endif
