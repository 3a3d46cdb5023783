// The start of both stages of a user's shader, after its #version.

#if __VERSION__ == 100
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
#elif __VERSION__ == 310
#extension GL_EXT_shader_implicit_conversions : enable
#endif

// Desktop browsers work at full precision whatever a shader asks for.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
#if __VERSION__ > 100
precision highp sampler3D;
#endif

// From a pixel of the target to its place in the whole frame: an offset, and a scale.
uniform vec3 sp_view;
uniform vec4 sp_sizes; // of the whole frame, and of the target
