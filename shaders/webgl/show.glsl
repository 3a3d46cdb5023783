// The last pass of a shader whose own last pass draws into a buffer.

uniform sampler2D sp_shown;

void main() {
    gl_FragColor = texture2D(sp_shown, sp_uv());
}
