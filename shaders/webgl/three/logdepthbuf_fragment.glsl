// A flat picture has no depth to write. The empty block still marks the shader as three.js code.
{}
