// -D PREMULTIPLIED_ALPHA stands for a material's `premultipliedAlpha`. See src/glsl/alpha.c too.
#ifdef PREMULTIPLIED_ALPHA
gl_FragColor *= vec4(gl_FragColor.aaa, 1.0);
#endif
