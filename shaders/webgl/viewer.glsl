// glslViewer tells a shader its version, here 3.5.2.

#define GLSLVIEWER 352
