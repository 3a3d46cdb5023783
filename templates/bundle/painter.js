// sp_ramp_side in the look's shader.
const RAMP_SIZE = [128, 128];

/**
 * Draws the look as the program does: a smooth look's ramp of colours, the field on a coarse grid,
 * then the finish.
 * Returns null if WebGL cannot.
 * @param {HTMLCanvasElement} canvas
 */
function createPainter(canvas) {
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  if (!gl || gl.isContextLost()) return null;

  const fragments = [look.shaders.field, look.shaders.finish];
  if (fragments[0].includes("sp_ramp")) fragments.push(`#define SP_RAMP_PASS\n${fragments[0]}`);
  const [field, finish, ramp] = fragments.map((fragment) => {
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? look.shaders.vertex : fragment);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, "sp_corner");
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
  });
  if (!field || !finish || ramp === null) return null;

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.enable(gl.SCISSOR_TEST);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  const [grid, rampTarget] = [gl.createFramebuffer(), gl.createFramebuffer()];
  const textures = [gl.createTexture(), gl.createTexture(), gl.createTexture()];
  /** The colours that the ramp holds. */
  let mixed = "";
  /** @type {Variant | undefined} */
  let fitted;

  /** @type {(unit: number, size: number[], bytes: Uint8Array | null) => void} */
  const store = (unit, [width, height], bytes) => {
    const { TEXTURE_2D, CLAMP_TO_EDGE } = gl;
    const format = bytes ? gl.LUMINANCE : gl.RGBA;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(TEXTURE_2D, textures[unit]);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_S, CLAMP_TO_EDGE);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_T, CLAMP_TO_EDGE);
    gl.texImage2D(TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, bytes);
  };

  /** @type {(program: WebGLProgram, size: number[], seen: number[], uniforms: Uniforms) => void} */
  const pass = (program, size, seen, uniforms) => {
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "sp_tile"), 1);
    gl.uniform1i(gl.getUniformLocation(program, "sp_ramp"), 2);
    for (const [name, values] of Object.entries(uniforms)) {
      const length = /** @type {1 | 2 | 3 | 4} */ (values.length > 4 ? 3 : values.length);
      gl[`uniform${length}fv`](gl.getUniformLocation(program, name), values);
    }
    const [x, y] = size.map((side, i) => Math.max(0, Math.floor((side * (1 - seen[i])) / 2) - 4));
    gl.viewport(0, 0, size[0], size[1]);
    gl.scissor(x, y, size[0] - 2 * x, size[1] - 2 * y);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };

  store(2, RAMP_SIZE, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, rampTarget);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textures[2], 0);

  /**
   * @typedef {Record<string, number[]>} Uniforms More than four numbers are an array of colours.
   * @param {Variant} variant
   * @param {number[]} seen The share of each side that the crop leaves; the rest is not drawn.
   * @param {Uniforms} uniforms
   */
  return (variant, seen, uniforms) => {
    const { width, height, step, tile } = variant;
    const gridSize = [Math.ceil(width / step), Math.ceil(height / step)];
    gl.bindFramebuffer(gl.FRAMEBUFFER, grid);
    if (fitted !== variant) {
      fitted = variant;
      Object.assign(canvas, { width, height });
      const levels = Uint8Array.from(atob(look.tiles[tile] ?? "AA"), (byte) => byte.charCodeAt(0));
      store(1, [tile || 1, tile || 1], levels);
      store(0, gridSize, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textures[0], 0);
    }
    const all = {
      ...uniforms,
      u_aspect: [width / height],
      u_pixel: [1 / height],
      u_dpr: [variant.dpr],
      u_seed: look.start.seed,
      u_color_count: [uniforms.u_colors.length / 3],
      sp_first_color: uniforms.u_colors.slice(0, 3),
      sp_grid: [width, height, step, variant.dot],
      sp_tile_side: [tile],
      sp_gain: [variant.gain],
    };
    const paints = String([uniforms.u_colors, uniforms.u_background, uniforms.u_has_background]);
    if (ramp && paints !== mixed) {
      mixed = paints;
      gl.bindFramebuffer(gl.FRAMEBUFFER, rampTarget);
      pass(ramp, RAMP_SIZE, [1, 1], all);
      gl.bindFramebuffer(gl.FRAMEBUFFER, grid);
    }
    pass(field, gridSize, seen, all);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    pass(finish, [width, height], seen, all);
  };
}
