// What the test pages share: a WebGL 1 context whose programs draw a quad.
function start(canvas, attributes) {
  const gl = canvas.getContext("webgl", attributes);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 1, -1, -1, 1, 1, 1), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const vertex = `attribute vec2 corner; varying vec2 place;
    void main() { place = corner * 0.5 + 0.5; gl_Position = vec4(corner, 0, 1); }`;
  function compile(fragment) {
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, `precision highp float; varying vec2 place;\n${fragment}`],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return (uniforms = {}) => {
      gl.useProgram(program);
      for (const [name, value] of Object.entries(uniforms)) {
        gl[`uniform${value.length}fv`](gl.getUniformLocation(program, name), value);
      }
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    };
  }
  return { gl, compile };
}

function everyFrame(draw) {
  requestAnimationFrame(function frame(ms) {
    draw(ms / 1000);
    requestAnimationFrame(frame);
  });
}
