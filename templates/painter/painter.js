// sp_ramp_side in the look's shader.
const RAMP_SIZE = [128, 128];

/**
 * The point `travel` units round a circle that is `length` long, and touches the path at `start`.
 * @type {(start: Flow, length: number, travel: number) => Flow}
 */
function flowRound({ place: [x, y], heading: [dx, dy] }, length, travel) {
  const radius = length / (2 * Math.PI);
  const [cos, sin] = [Math.cos(travel / radius || 0), Math.sin(travel / radius || 0)];
  const [ahead, aside] = [radius * sin, radius * (1 - cos)];
  return {
    place: [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside],
    heading: [dx * cos - dy * sin, dy * cos + dx * sin],
  };
}

/**
 * @param {Scene} scene
 * @returns {Record<string, number[]>} More than four numbers are an array of colours.
 */
function sceneUniforms(scene) {
  const { art, isInked, width, height, colors, background } = scene;
  // Under inks, the field is the look in its own colours, and the paper is its black.
  const painted = isInked ? art.ownColors : colors;
  const knobs = Object.entries(scene.knobs).map(([name, value]) => [`u_${name}`, [value]]);
  return {
    u_grain: [0],
    ...Object.fromEntries(knobs),
    u_aspect: [width / height],
    u_pixel: [1 / height],
    u_dpr: [scene.dpr],
    u_seed: scene.seed,
    u_flow: scene.flow,
    u_pointer: scene.pointer,
    u_clear: [scene.clear],
    u_colors: painted.flatMap(hexLevels),
    u_color_count: [painted.length],
    u_background: [...hexLevels((!isInked && background) || "#000000"), 1],
    u_has_background: [Number(!!background || (isInked && scene.clear > 0))],
    sp_grid: [width, height, scene.step, scene.dot],
    sp_is_inked: [Number(isInked)],
    sp_inks: colors.flatMap(hexLevels),
    sp_last_ink: [colors.length - 1],
    sp_gain: [scene.gain],
    sp_ground: hexLevels(background ?? colors[0]),
    sp_grain_shift: [Math.floor(Math.abs(scene.flow[0]) * 1e5) % 997],
  };
}

/**
 * Draws looks as the program does: a smooth look's ramp of colours, the field on a coarse grid,
 * then the finish. Returns null if there is no WebGL.
 * @param {HTMLCanvasElement} canvas As large as the scenes.
 * @param {PainterKit} kit
 */
function createPainter(canvas, kit) {
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  if (!gl || gl.isContextLost()) return null;
  const parallel = gl.getExtension("KHR_parallel_shader_compile");

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.enable(gl.SCISSOR_TEST);
  gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  const [GRID, TILE, RAMP] = [0, 1, 2];
  const units = [GRID, TILE, RAMP].map(() => ({
    texture: gl.createTexture(),
    target: gl.createFramebuffer(),
    holds: "",
  }));
  /** @type {Map<string, WebGLProgram>} By their fragment shaders. */
  const programs = new Map();
  /** Any smooth look's source draws the same ramp, so the first serves them all. */
  let rampSource = "";

  /** @param {string} fragment */
  const programOf = (fragment) => {
    const known = programs.get(fragment);
    if (known) return known;
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? kit.vertex : fragment);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.bindAttribLocation(program, 0, "sp_corner");
    gl.linkProgram(program);
    programs.set(fragment, program);
    return program;
  };

  /**
   * Makes a texture the target, and makes it anew if it holds something else. True if it did.
   * @type {(unit: number, holds: unknown[], size: number[], levels?: string) => boolean}
   */
  const store = (unit, holds, [width, height], levels) => {
    const { TEXTURE_2D, CLAMP_TO_EDGE, FRAMEBUFFER } = gl;
    const { texture, target } = units[unit];
    gl.bindFramebuffer(FRAMEBUFFER, target);
    if (units[unit].holds === String(holds)) return false;
    units[unit].holds = String(holds);
    const bytes = levels ? Uint8Array.from(levels, (byte) => byte.charCodeAt(0)) : null;
    const format = bytes ? gl.LUMINANCE : gl.RGBA;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(TEXTURE_2D, texture);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_S, CLAMP_TO_EDGE);
    gl.texParameteri(TEXTURE_2D, gl.TEXTURE_WRAP_T, CLAMP_TO_EDGE);
    gl.texImage2D(TEXTURE_2D, 0, format, width, height, 0, format, gl.UNSIGNED_BYTE, bytes);
    if (!bytes) gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
    return true;
  };

  /** @type {(program: WebGLProgram, uniforms: object, size: number[], seen?: number[]) => void} */
  const pass = (program, uniforms, size, seen = [1, 1]) => {
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, "sp_tile"), TILE);
    gl.uniform1i(gl.getUniformLocation(program, "sp_ramp"), RAMP);
    for (const [name, values] of Object.entries(uniforms)) {
      const length = /** @type {1 | 2 | 3 | 4} */ (values.length > 4 ? 3 : values.length);
      gl[`uniform${length}fv`](gl.getUniformLocation(program, name), values);
    }
    const [x, y] = size.map((side, i) => Math.max(0, Math.floor((side * (1 - seen[i])) / 2) - 4));
    gl.viewport(0, 0, size[0], size[1]);
    gl.scissor(x, y, size[0] - 2 * x, size[1] - 2 * y);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };

  /**
   * While the scene's shaders compile, it draws nothing and does not wait for them.
   * @param {Scene} scene
   * @returns {"drawn" | "compiling" | "failed"}
   */
  return (scene) => {
    const { art, width, height, step, tile, seen, opacity = 1 } = scene;
    const sources = [art.field, (scene.isInked ? kit.inks : kit.grain) ?? ""];
    if (art.isSmooth) sources.push((rampSource ||= `#define SP_RAMP_PASS\n${art.field}`));
    const all = sources.map(programOf);
    /** @param {number} status */
    const allHave = (status) => all.every((program) => gl.getProgramParameter(program, status));
    if (parallel && !allHave(parallel.COMPLETION_STATUS_KHR)) return "compiling";
    if (!allHave(gl.LINK_STATUS)) return "failed";

    const [field, finish, ramp] = all;
    const thresholds = atob(kit.tiles[tile] ?? "AA");
    const side = Math.sqrt(thresholds.length);
    const uniforms = sceneUniforms(scene);
    uniforms.sp_tile_side = [tile < 0 ? 0 : side];
    store(TILE, [tile], [side, side], thresholds);
    const paints = [uniforms.u_colors, uniforms.u_background, uniforms.u_has_background];
    if (ramp && store(RAMP, paints, RAMP_SIZE)) pass(ramp, uniforms, RAMP_SIZE);
    const gridSize = [Math.ceil(width / step), Math.ceil(height / step)];
    store(GRID, gridSize, gridSize);
    pass(field, uniforms, gridSize, seen);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    if (opacity < 1) gl.enable(gl.BLEND);
    gl.blendColor(0, 0, 0, opacity);
    pass(finish, uniforms, [width, height], seen);
    gl.disable(gl.BLEND);
    return "drawn";
  };
}
