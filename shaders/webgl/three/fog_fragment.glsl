#ifdef USE_FOG
float fogFactor = sp_fog_share(); // code after the chunk may read it
gl_FragColor = mix(gl_FragColor, vec4(fogColor, gl_FragColor.a), fogFactor);
#endif
