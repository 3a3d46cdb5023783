#ifdef TONE_MAPPING
gl_FragColor = vec4(toneMapping(gl_FragColor.rgb), gl_FragColor.a);
#endif
