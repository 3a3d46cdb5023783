// -D USE_FOG stands for a scene's Fog, and with -D FOG_EXP2 for its FogExp2.

#ifdef USE_FOG
uniform float vFogDepth; // all of a flat picture is equally far from the camera
uniform vec3 fogColor;
uniform float fogNear, fogFar, fogDensity;

float sp_fog_share() {
#ifdef FOG_EXP2
    float thickness = fogDensity * vFogDepth;
    return 1.0 - exp(-thickness * thickness);
#else
    return smoothstep(fogNear, fogFar, vFogDepth);
#endif
}
#endif
