#ifdef DITHERING
gl_FragColor = vec4(dithering(gl_FragColor.rgb), gl_FragColor.a);
#endif
