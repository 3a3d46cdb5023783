// With copy.frag, copies a page's texture into a format that can be read back.

attribute vec2 corner;
uniform vec2 settings; // -1 to flip it, or 1; and 1 if it is an sRGB texture
varying vec2 place;

void main() {
    place = 0.5 + 0.5 * corner * vec2(1.0, settings.x);
    gl_Position = vec4(corner, 0.0, 1.0);
}
