// Runs in the page before its own scripts. It takes over the clocks, watches WebGL, and reports
// what one canvas draws at each of many moments. recording.d.ts describes the report.
(() => {
  /** @typedef {import('./recording').Draw} Draw */
  /** @typedef {import('./recording').Order} Order */
  /** @typedef {WebGL2RenderingContext} GL */
  /**
   * A texture, a renderbuffer or the canvas.
   * @typedef {object} Surface
   * @property {number} id
   * @property {number[]} size
   * @property {number} [format]
   * @property {boolean} [isFloat]
   * @property {boolean} [isFlipped]
   * @property {boolean} [isVideo]
   * @property {number} [uploadedMs]
   * @property {number[] | null} [clear] the colour that it was cleared to since the last draw
   * @property {{ batch: number, index: number, program: WebGLProgram }} [writer] the last draw
   */
  /**
   * A draw, with what only the recorder needs.
   * @typedef {{ draw: Draw, program: WebGLProgram, geometry: () => Draw['geometry'] }} Call
   */
  /**
   * What is known of one WebGL context. A batch is the draws that one task makes: a frame.
   * @typedef {object} Watch
   * @property {GL} gl
   * @property {number} batch
   * @property {Call[] | null} calls of the open batch, if it is being recorded
   * @property {number} count of the open batch's draws
   * @property {boolean} isWanted
   * @property {{ time: number, calls: Call[] }[]} samples
   * @property {{ time: number, pixels: HTMLCanvasElement }} [picture]
   */

  const FPS = 60;
  const MOST_DRAWS = 256;
  const MOST_VERTICES = 1 << 20;
  const MOST_IMAGE_PIXELS = 16 << 20;
  const G = WebGL2RenderingContext;

  /**
   * Puts `around` in the place of a method, and hands it the original, bound to the same call.
   * @param {any} owner
   * @param {string} name
   * @param {(self: any, args: any[], original: () => any) => any} around
   */
  function wrap(owner, name, around) {
    const original = owner?.[name];
    if (!original) return;
    owner[name] = function (/** @type {any[]} */ ...args) {
      return around(this, args, () => original.apply(this, args));
    };
  }

  // The clock ---------------------------------------------------------------------------------

  const realFrame = requestAnimationFrame.bind(window);
  const realNow = performance.now.bind(performance);
  const nextPaint = () => new Promise(realFrame);
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });

  let frame = 0;
  let elapsedMs = 0; // since frame 0
  let timerMs = 0; // also runs while the page loads
  let lastId = 0;
  /** @type {Map<number, FrameRequestCallback>} */
  const frameCallbacks = new Map();
  /** @type {Map<number, { dueMs: number, everyMs?: number, run: () => void }>} */
  const timers = new Map();
  // Pages take a time of exactly 0 to mean that they have not started, and skip a frame that
  // rounding makes shorter than 1/60 s.
  const now = () => elapsedMs * (1 + 1e-9) + 1e-6;

  function controlClock() {
    const page = /** @type {any} */ (window);
    // Midnight keeps a uniform that is made of the date small enough for a float.
    const date = () => Date.UTC(2025, 0, 1) + Math.round(elapsedMs);
    performance.now = now;
    Object.defineProperty(document.timeline, "currentTime", { get: now });
    Date.now = date;
    page.Date = new Proxy(Date, {
      construct: (type, args, target) =>
        Reflect.construct(type, args.length ? args : [date()], target),
    });
    page.requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) => {
      frameCallbacks.set(++lastId, callback);
      return lastId;
    };
    page.cancelAnimationFrame = (/** @type {number} */ id) => frameCallbacks.delete(id);
    for (const name of ["setTimeout", "setInterval"]) {
      page[name] = (/** @type {any} */ callback, delay = 0, /** @type {any[]} */ ...args) => {
        const delayMs = Number(delay) || 0;
        timers.set(++lastId, {
          dueMs: timerMs + delayMs,
          everyMs: name === "setInterval" ? delayMs : undefined,
          run: () => (typeof callback === "function" ? callback(...args) : page.eval(callback)),
        });
        return lastId;
      };
    }
    page.clearTimeout = page.clearInterval = (/** @type {number} */ id) => timers.delete(id);
  }

  /** Runs the timers that are due, and one frame. */
  function tick() {
    /** @param {() => void} run */
    const attempt = (run) => {
      try {
        run();
      } catch (error) {
        reportError(error);
      }
    };
    timerMs += 1000 / FPS;
    for (const [id, timer] of [...timers]) {
      if (timer.dueMs > timerMs + 1e-3 || !timers.has(id)) continue;
      if (timer.everyMs === undefined) timers.delete(id);
      else timer.dueMs += timer.everyMs;
      attempt(timer.run);
    }
    for (const [id, callback] of [...frameCallbacks]) {
      if (frameCallbacks.delete(id)) attempt(() => callback(now()));
    }
  }

  // The rest of the page's world --------------------------------------------------------------

  let loading = 0;
  let firstError = "";

  function controlWorld() {
    // Every visit must make the same choices.
    let seed = 1;
    Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
    for (let i = 0; i < 4; i++) Math.random();
    wrap(crypto, "getRandomValues", (_, [array]) => {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      bytes.forEach((__, i) => (bytes[i] = Math.random() * 256));
      return array;
    });
    Object.assign(window, {
      alert() {},
      confirm: () => false,
      prompt: () => null,
      open: () => null,
    });
    // The browser leaves an emulated pixel ratio out of this one measure.
    Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", {
      get() {
        const { inlineSize, blockSize } = this.contentBoxSize[0];
        const scale = (/** @type {number} */ side) => Math.round(side * devicePixelRatio);
        return [{ inlineSize: scale(inlineSize), blockSize: scale(blockSize) }];
      },
    });
    addEventListener(
      "error",
      (event) => {
        const source = /** @type {HTMLScriptElement} */ (event.target).src;
        firstError ||= event.message ?? `${source || "a module"} did not load`;
      },
      true,
    );

    /** @param {Promise<unknown>} promise */
    const awaited = (promise) => {
      loading++;
      promise.then(
        () => loading--,
        () => loading--,
      );
      return promise;
    };
    /** @param {EventTarget} target @param {string[]} types */
    const awaitEvent = (target, types) =>
      awaited(new Promise((end) => types.forEach((type) => target.addEventListener(type, end))));
    for (const name of ["fetch", "createImageBitmap"])
      wrap(window, name, (_, __, call) => awaited(call()));
    wrap(XMLHttpRequest.prototype, "send", (request, _, send) => {
      awaitEvent(request, ["loadend"]);
      return send();
    });
    const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src") ?? {};
    wrap(source, "set", (image, _, set) => {
      if (image.loading !== "lazy") awaitEvent(image, ["load", "error"]);
      set();
    });
    Object.defineProperty(HTMLImageElement.prototype, "src", source);
  }

  // WebGL's objects ---------------------------------------------------------------------------

  /** @type {Map<HTMLCanvasElement, string>} */
  const canvases = new Map(); // with the kind of context that each has
  /** @type {Map<unknown, Watch>} */
  const watches = new Map(); // by canvas
  /** @type {Map<object, Surface>} */
  const surfaces = new Map();
  /** @type {WeakMap<WebGLFramebuffer, object>} */
  const attachments = new WeakMap();
  /** @type {WeakMap<WebGLBuffer, { bytes: Uint8Array, changedMs: number }>} */
  const buffers = new WeakMap();
  /**
   * @type {WeakMap<WebGLProgram, { vertex: string, fragment: string, uniforms?: WebGLActiveInfo[],
   *   attributes?: { name: string, location: number }[], values: Map<string, number[]> }>}
   */
  const programs = new WeakMap();
  /** @type {WeakMap<WebGLUniformLocation, () => void>} */
  const forgetters = new WeakMap();

  /** @param {object} object */
  function surfaceOf(object) {
    const surface = surfaces.get(object) ?? { id: surfaces.size + 1, size: [0, 0] };
    surfaces.set(object, surface);
    return surface;
  }

  /** @param {GL} gl @param {number} binding */
  function targetOf(gl, binding = G.FRAMEBUFFER_BINDING) {
    const framebuffer = gl.getParameter(binding);
    return surfaceOf(framebuffer ? (attachments.get(framebuffer) ?? framebuffer) : gl);
  }

  /** @param {GL} gl @param {string} name @param {any[]} args */
  function noteUpload(gl, name, args) {
    const texture = args[0] === G.TEXTURE_2D && gl.getParameter(G.TEXTURE_BINDING_2D);
    if (!texture) return;
    const surface = surfaceOf(texture);
    const source = args.find((arg) => arg?.constructor && typeof arg === "object");
    if (name === "texStorage2D" || (name === "texImage2D" && args[1] === 0)) {
      surface.format = args[2];
      surface.size =
        args.length === 6
          ? [source.naturalWidth ?? source.width, source.naturalHeight ?? source.height]
          : args.slice(3, 5);
      const floats = [
        G.FLOAT,
        G.HALF_FLOAT,
        0x8d61,
        G.RGBA16F,
        G.RGBA32F,
        G.RG16F,
        G.RG32F,
        G.R16F,
        G.R32F,
        G.R11F_G11F_B10F,
      ];
      surface.isFloat = floats.includes(args[2]) || floats.includes(args[7]);
    }
    if (!source) return;
    surface.isFlipped = gl.getParameter(G.UNPACK_FLIP_Y_WEBGL);
    surface.isVideo = source instanceof HTMLVideoElement;
    surface.uploadedMs = elapsedMs;
    surface.writer = undefined;
  }

  /** @param {GL} gl @param {string} name @param {any[]} args */
  function noteBuffer(gl, name, args) {
    const binding = {
      [G.ARRAY_BUFFER]: G.ARRAY_BUFFER_BINDING,
      [G.ELEMENT_ARRAY_BUFFER]: G.ELEMENT_ARRAY_BUFFER_BINDING,
    }[/** @type {34962} */ (args[0])];
    const buffer = binding && gl.getParameter(binding);
    const isWhole = name === "bufferData";
    const data = args[isWhole ? 1 : 2];
    if (!buffer || data === null) return;
    const bytes = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
    const kept = isWhole ? new Uint8Array(bytes.length) : buffers.get(buffer)?.bytes;
    const offset = isWhole ? 0 : args[1];
    if (!kept) return;
    kept.set(bytes.subarray(0, Math.max(kept.length - offset, 0)), Math.min(offset, kept.length));
    buffers.set(buffer, { bytes: kept, changedMs: elapsedMs });
  }

  /** Libraries detach the shaders once they are linked. @param {GL} gl @param {WebGLProgram} program */
  function noteLink(gl, program) {
    const stages = (gl.getAttachedShaders(program) ?? []).map((shader) => ({
      type: gl.getShaderParameter(shader, G.SHADER_TYPE),
      source: gl.getShaderSource(shader) ?? "",
    }));
    const source = (/** @type {number} */ type) =>
      stages.find((s) => s.type === type)?.source ?? "";
    programs.set(program, {
      vertex: source(G.VERTEX_SHADER),
      fragment: source(G.FRAGMENT_SHADER),
      values: new Map(),
    });
  }

  // One draw ----------------------------------------------------------------------------------

  /** @param {string} name */
  const arrayName = (name) => name.replace(/\[\d+\]$/, "");

  /** @param {number} count @template T @param {(index: number) => T} make */
  const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  /** Asking the GPU process is slow, so a value is kept until the page sets it again.
   * @param {GL} gl @param {WebGLProgram} program @param {WebGLActiveInfo} uniform
   * @param {Map<string, number[]>} values */
  function readUniform(gl, program, uniform, values) {
    const name = arrayName(uniform.name);
    const value =
      values.get(name) ??
      list(uniform.size, (index) => {
        const location = gl.getUniformLocation(
          program,
          name === uniform.name ? name : `${name}[${index}]`,
        );
        const element = location ? gl.getUniform(program, location) : [];
        return (typeof element === "object" ? [...element] : [element]).map(Number);
      }).flat();
    values.set(name, value);
    return value;
  }

  /** @param {GL} gl @param {Watch} watch @param {number} unit @returns {Draw['inputs'][string]} */
  function readInput(gl, watch, unit) {
    const active = gl.getParameter(G.ACTIVE_TEXTURE);
    gl.activeTexture(G.TEXTURE0 + unit);
    const texture = gl.getParameter(G.TEXTURE_BINDING_2D);
    const sampler = gl instanceof G && gl.getParameter(G.SAMPLER_BINDING);
    const setting = (/** @type {number} */ name) =>
      sampler
        ? gl.getSamplerParameter(sampler, name)
        : texture && gl.getTexParameter(G.TEXTURE_2D, name);
    const [least, most, wrapping] = [
      G.TEXTURE_MIN_FILTER,
      G.TEXTURE_MAG_FILTER,
      G.TEXTURE_WRAP_S,
    ].map(setting);
    gl.activeTexture(active);
    const surface = surfaceOf(texture ?? watch);
    const { writer } = surface;
    const hasMipmaps = least !== G.NEAREST && least !== G.LINEAR;
    return {
      image: surface.id,
      writer: writer && writer.batch >= watch.batch - 1 ? writer.index : -1,
      isFromLastFrame: writer?.batch !== watch.batch,
      writerProgram: writer ? surfaceOf(writer.program).id : 0,
      filter: most === G.NEAREST ? "nearest" : hasMipmaps ? "mipmap" : "linear",
      wrap: wrapping === G.REPEAT ? "repeat" : wrapping === G.MIRRORED_REPEAT ? "mirror" : "clamp",
      isFlipped: !!surface.isFlipped,
      isSrgb: isSrgb(surface),
      isVideo: !!surface.isVideo,
      changes: (surface.uploadedMs ?? 0) > 1000,
    };
  }

  /** @param {Surface} surface */
  const isSrgb = ({ format }) => [0x8c40, 0x8c41, 0x8c42, 0x8c43].includes(format ?? 0);

  /** @type {Record<number, [getter: string, bytes: number, largest: number]>} */
  const numberTypes = {
    [G.BYTE]: ["getInt8", 1, 127],
    [G.UNSIGNED_BYTE]: ["getUint8", 1, 255],
    [G.SHORT]: ["getInt16", 2, 32767],
    [G.UNSIGNED_SHORT]: ["getUint16", 2, 65535],
    [G.INT]: ["getInt32", 4, 1],
    [G.UNSIGNED_INT]: ["getUint32", 4, 1],
    [G.FLOAT]: ["getFloat32", 4, 1],
    [G.HALF_FLOAT]: ["getFloat16", 2, 1],
  };

  /** @param {WebGLBuffer} buffer @param {number} type @returns {(offset: number) => number} */
  function numberReader(buffer, type) {
    const view = /** @type {any} */ (
      new DataView((buffers.get(buffer)?.bytes ?? new Uint8Array()).buffer)
    );
    const [getter, bytes] = numberTypes[type];
    return (offset) => (offset + bytes <= view.byteLength ? view[getter](offset, true) : 0);
  }

  /**
   * Notes where a draw's vertices are. Only one frame's are needed, so they are read on demand.
   * @param {GL} gl @param {{ name: string, location: number }[]} attributes
   * @param {boolean} isIndexed @param {number[]} args of drawArrays or drawElements
   * @returns {() => Draw['geometry']}
   */
  function locateGeometry(gl, attributes, isIndexed, args) {
    const indexBuffer = gl.getParameter(G.ELEMENT_ARRAY_BUFFER_BINDING);
    const arrays = attributes.map(({ name, location }) => {
      const get = (/** @type {number} */ what) => gl.getVertexAttrib(location, what);
      return {
        name,
        buffer: get(G.VERTEX_ATTRIB_ARRAY_ENABLED) && get(G.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
        size: get(G.VERTEX_ATTRIB_ARRAY_SIZE),
        type: get(G.VERTEX_ATTRIB_ARRAY_TYPE),
        stride: get(G.VERTEX_ATTRIB_ARRAY_STRIDE),
        isNormalized: get(G.VERTEX_ATTRIB_ARRAY_NORMALIZED),
        offset: gl.getVertexAttribOffset(location, G.VERTEX_ATTRIB_ARRAY_POINTER),
        constant: [...get(G.CURRENT_VERTEX_ATTRIB)],
      };
    });
    return () => {
      const count = Math.min(args[isIndexed ? 1 : 2], MOST_VERTICES);
      const readIndex = isIndexed && numberReader(indexBuffer, args[2]);
      const order = list(count, (i) =>
        readIndex ? readIndex(args[3] + i * numberTypes[args[2]][1]) : args[1] + i,
      );
      const corners =
        args[0] === G.TRIANGLES
          ? order.slice(0, count - (count % 3))
          : order
              .slice(2)
              .flatMap((last, i) => [
                order[args[0] === G.TRIANGLE_FAN ? 0 : i],
                order[i + 1],
                last,
              ]);
      const vertices = Math.min(order.reduce((a, b) => Math.max(a, b), 0) + 1, MOST_VERTICES);
      return {
        indices: corners,
        changes: arrays.some(({ buffer }) => (buffers.get(buffer)?.changedMs ?? 0) > 1000),
        attributes: Object.fromEntries(
          arrays.map((array) => {
            if (!array.buffer)
              return [array.name, { size: 4, values: list(vertices, () => array.constant).flat() }];
            const read = numberReader(array.buffer, array.type);
            const [, bytes, largest] = numberTypes[array.type];
            const values = list(
              vertices * array.size,
              (i) =>
                read(
                  array.offset +
                    (i % array.size) * bytes +
                    Math.floor(i / array.size) * (array.stride || bytes * array.size),
                ) / (array.isNormalized ? largest : 1),
            );
            return [array.name, { size: array.size, values }];
          }),
        ),
      };
    };
  }

  /** @param {Watch} watch @param {WebGLProgram} program @param {string} name @param {number[]} args
   * @returns {Call | undefined} */
  function readCall(watch, program, name, args) {
    const { gl } = watch;
    const known = programs.get(program);
    if (!known) return undefined;
    known.uniforms ??= list(
      gl.getProgramParameter(program, G.ACTIVE_UNIFORMS),
      (i) => /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i)),
    );
    known.attributes ??= list(gl.getProgramParameter(program, G.ACTIVE_ATTRIBUTES), (i) => {
      const attribute = gl.getActiveAttrib(program, i)?.name ?? "";
      return { name: attribute, location: gl.getAttribLocation(program, attribute) };
    }).filter(({ location }) => location >= 0);
    const target = targetOf(gl);
    const isCanvas = target === surfaceOf(gl);
    const isKept = !isCanvas || gl.getContextAttributes()?.preserveDrawingBuffer;
    /** @type {Draw} */
    const draw = {
      vertex: known.vertex,
      fragment: known.fragment,
      target: isCanvas ? 0 : target.id,
      size: target.size,
      isFloat: !!target.isFloat || isSrgb(target),
      clear: target.clear ?? (isKept || target.writer?.batch === watch.batch ? null : [0, 0, 0, 0]),
      blend: gl.isEnabled(G.BLEND)
        ? [G.BLEND_SRC_RGB, G.BLEND_DST_RGB, G.BLEND_SRC_ALPHA, G.BLEND_DST_ALPHA].map((p) =>
            gl.getParameter(p),
          )
        : null,
      testsDepth: gl.isEnabled(G.DEPTH_TEST),
      isTriangles: args[0] >= G.TRIANGLES,
      instances: name.includes("Instanced") ? args[args.length - 1] : 1,
      uniforms: {},
      types: {},
      inputs: {},
    };
    for (const uniform of known.uniforms) {
      const value = readUniform(gl, program, uniform, known.values);
      const base = arrayName(uniform.name);
      if (uniform.type === G.SAMPLER_2D) {
        value.forEach((unit, i) => {
          draw.inputs[base === uniform.name ? base : `${base}[${i}]`] = readInput(gl, watch, unit);
        });
      } else {
        draw.uniforms[base] = value;
        draw.types[base] = { code: uniform.type, length: uniform.size };
      }
    }
    return {
      draw,
      program,
      geometry: locateGeometry(gl, known.attributes, name.includes("Elements"), args),
    };
  }

  // Frames ------------------------------------------------------------------------------------

  /** @type {Order} */
  const order = /** @type {any} */ (window).shaderpressOrder;
  // Software WebGL is slow, and most frames are needed only for their uniforms.
  let isPainting = order.paints !== "nothing";

  /** The calls that the canvas's picture depends on, with their inputs numbered anew.
   * @param {Call[]} calls */
  function keepLive(calls) {
    /** @type {Set<number>} */
    const live = new Set();
    /** @param {number} index */
    const need = (index) => {
      if (index < 0 || live.has(index)) return;
      live.add(index);
      const { draw, program } = calls[index];
      for (const input of Object.values(draw.inputs)) {
        // What another program drew in the last frame was drawn once, and is an image.
        const writer = calls[input.writer];
        if (!writer || surfaceOf(writer.program).id !== input.writerProgram) input.writer = -1;
        need(input.writer);
      }
      const under = calls
        .slice(0, index)
        .map((call) => call.draw.target)
        .lastIndexOf(draw.target);
      if (!draw.clear && (draw.blend || calls[under]?.program !== program)) need(under);
    };
    need(calls.map((call) => call.draw.target).lastIndexOf(0));
    const kept = [...live].sort((a, b) => a - b);
    return kept.map((index) => {
      for (const input of Object.values(calls[index].draw.inputs))
        input.writer = kept.indexOf(input.writer);
      return calls[index];
    });
  }

  /** @param {Watch} watch */
  function endBatch(watch) {
    const { gl, calls } = watch;
    const drewCanvas = surfaceOf(gl).writer?.batch === watch.batch;
    const time = elapsedMs / 1000;
    if (calls && drewCanvas) {
      if (watch.samples.at(-1)?.time === time) watch.samples.pop();
      watch.samples.push({ time, calls: keepLive(calls) });
      watch.isWanted = false;
    }
    if (
      drewCanvas &&
      isPainting &&
      order.paints !== "buffers" &&
      gl.canvas.width * gl.canvas.height > 0
    ) {
      // The browser empties the canvas once it has shown it.
      const pixels = document.createElement("canvas");
      Object.assign(pixels, { width: gl.canvas.width, height: gl.canvas.height });
      pixels.getContext("2d")?.drawImage(gl.canvas, 0, 0);
      canvases.delete(pixels);
      watch.picture = { time, pixels };
    }
    watch.batch++;
    watch.count = 0;
  }

  /** @param {GL} gl @param {string} name @param {number[]} args @param {() => void} draw */
  function noteDraw(gl, name, args, draw) {
    const watch = watches.get(gl.canvas);
    const program = gl.getParameter(G.CURRENT_PROGRAM);
    if (!watch || !program) return draw();
    if (watch.count === 0) {
      watch.calls = watch.isWanted || elapsedMs === 0 ? [] : null;
      queueMicrotask(() => endBatch(watch));
    }
    const call = watch.calls && watch.count < MOST_DRAWS && readCall(watch, program, name, args);
    if (call) watch.calls?.push(call);
    const target = targetOf(gl);
    target.writer = { batch: watch.batch, index: watch.count++, program };
    target.clear = null;
    if (isPainting && (order.paints !== "buffers" || target !== surfaceOf(gl))) draw();
  }

  /** @param {any} methods the prototype of a kind of context */
  function watchMethods(methods) {
    /** @param {string[]} names @param {(gl: GL, args: any[], name: string, result: any) => void} note */
    const after = (names, note) =>
      names.forEach((name) =>
        wrap(methods, name, (gl, args, call) => {
          const result = call();
          note(gl, args, name, result);
          return result;
        }),
      );
    after(["linkProgram"], (gl, [program]) => noteLink(gl, program));
    after(["texImage2D", "texSubImage2D", "texStorage2D"], (gl, args, name) =>
      noteUpload(gl, name, args),
    );
    after(["bufferData", "bufferSubData"], (gl, args, name) => noteBuffer(gl, name, args));
    after(["getUniformLocation"], (_, [program, name], __, location) => {
      if (location)
        forgetters.set(location, () => programs.get(program)?.values.delete(arrayName(name)));
    });
    after(
      Object.keys(methods).filter((name) => /^uniform(Matrix)?\d/.test(name)),
      (_, [location]) => forgetters.get(location)?.(),
    );
    after(["framebufferTexture2D", "framebufferRenderbuffer"], (gl, [use, point, , object]) => {
      const framebuffer = gl.getParameter(
        use === G.READ_FRAMEBUFFER ? G.READ_FRAMEBUFFER_BINDING : G.FRAMEBUFFER_BINDING,
      );
      if (framebuffer && object && point === G.COLOR_ATTACHMENT0)
        attachments.set(framebuffer, object);
    });
    after(["renderbufferStorage", "renderbufferStorageMultisample"], (gl, args) => {
      const renderbuffer = gl.getParameter(G.RENDERBUFFER_BINDING);
      const format = args.at(-3);
      if (renderbuffer)
        Object.assign(surfaceOf(renderbuffer), {
          size: args.slice(-2),
          format,
          isFloat: format !== G.RGBA8,
        });
    });
    // Resolving a multisampled buffer, or copying one, passes on what was drawn.
    wrap(methods, "blitFramebuffer", (gl, args, blit) => {
      if (args[8] & G.COLOR_BUFFER_BIT)
        targetOf(gl).writer = targetOf(gl, G.READ_FRAMEBUFFER_BINDING).writer;
      if (isPainting) blit();
    });
    wrap(methods, "clear", (gl, [mask], clear) => {
      if (mask & G.COLOR_BUFFER_BIT) targetOf(gl).clear = [...gl.getParameter(G.COLOR_CLEAR_VALUE)];
      if (isPainting) clear();
    });
    for (const name of [
      "drawArrays",
      "drawElements",
      "drawArraysInstanced",
      "drawElementsInstanced",
    ]) {
      wrap(methods, name, (gl, args, draw) => noteDraw(gl, name, args, draw));
    }
    after(["getExtension"], (gl, _, __, extension) => {
      if (
        !extension?.drawArraysInstancedANGLE ||
        Object.hasOwn(extension, "drawArraysInstancedANGLE")
      )
        return;
      for (const name of ["drawArraysInstancedANGLE", "drawElementsInstancedANGLE"]) {
        wrap(extension, name, (___, args, draw) => noteDraw(gl, name, args, draw));
      }
    });
  }

  function watchCanvases() {
    wrap(HTMLCanvasElement.prototype, "getContext", (canvas, [kind], get) => {
      const gl = get();
      if (gl || kind === "webgpu") canvases.set(canvas, kind);
      if (gl?.drawArrays && !watches.has(canvas)) {
        watches.set(canvas, { gl, batch: 0, calls: null, count: 0, isWanted: true, samples: [] });
      }
      return gl;
    });
    wrap(HTMLCanvasElement.prototype, "transferControlToOffscreen", (canvas, _, transfer) => {
      canvases.set(canvas, "offscreen");
      return transfer();
    });
    // A page gives up before it has a context if the browser has no adapter.
    const { gpu } = /** @type {any} */ (navigator);
    wrap(gpu, "requestAdapter", (_, __, request) => {
      asksForWebGpu = true;
      return request();
    });
    watchMethods(WebGLRenderingContext.prototype);
    watchMethods(WebGL2RenderingContext.prototype);
  }
  let asksForWebGpu = false;

  // The report --------------------------------------------------------------------------------

  /** The canvases that are on the page and fit the selector, the largest first. */
  function candidates() {
    const area = (/** @type {Element} */ canvas) => canvas.clientWidth * canvas.clientHeight;
    return [...canvases.keys()]
      .filter((canvas) => area(canvas) > 0 && (!order.selector || canvas.closest(order.selector)))
      .sort((a, b) => area(b) - area(a));
  }

  const chosen = () =>
    candidates()
      .map((canvas) => watches.get(canvas))
      .find((watch) => watch?.samples.length);

  function whyNothing() {
    const kind = canvases.get(candidates()[0]);
    if (kind === "webgpu" || (!kind && asksForWebGpu))
      return "it draws with WebGPU, and only WebGL can be imported";
    if (kind === "2d") return "it draws on a 2D canvas, which has no shader to import";
    if (kind) {
      if (!watches.has(candidates()[0]))
        return "it draws on an OffscreenCanvas, which cannot be recorded";
      return `its WebGL canvas drew nothing${firstError && `; the page reported: ${firstError}`}`;
    }
    if (order.selector) return `no canvas that draws is, or is inside, '${order.selector}'`;
    if (firstError) return `no canvas drew anything; the page reported: ${firstError}`;
    const inner = document.querySelector("iframe")?.src;
    return `it has no canvas that draws${inner ? `; if the shader is in its frame, import ${inner}` : ""}`;
  }

  const ownSheet = new CSSStyleSheet();

  /** Replaces the recorder's own CSS. @param {string} css */
  function restyle(css) {
    ownSheet.replaceSync(css);
    if (!document.adoptedStyleSheets.includes(ownSheet)) document.adoptedStyleSheets.push(ownSheet);
  }

  /** Runs the page with its clock stopped until it has drawn, and what it is loading has come. */
  async function start() {
    while (document.readyState === "loading") await nextPaint();
    let calmSinceMs = realNow();
    const startMs = calmSinceMs;
    let idle = 0; // frames in which a WebGL canvas could have drawn
    const hasDrawn = () => {
      const watch = chosen();
      return (
        watch &&
        (idle > 30 || watch.gl.canvas === candidates().find((canvas) => watches.has(canvas)))
      );
    };
    for (let calm = 0, ticks = 0; ;) {
      const isBusy =
        (loading > 0 || document.readyState !== "complete") && realNow() - startMs < 15000;
      if (isBusy) calmSinceMs = realNow();
      calm = isBusy || !hasDrawn() ? 0 : calm + 1;
      const hasOther = candidates().some((canvas) => !watches.has(canvas));
      if (calm > 3 || (ticks > 120 && realNow() - calmSinceMs > (hasOther ? 2000 : 6000))) return;
      // A component may wait until it is in view.
      const subject = order.selector ? document.querySelector(order.selector) : candidates()[0];
      subject?.scrollIntoView({ block: "nearest", behavior: "instant" });
      await nextPaint();
      if (!hasDrawn()) {
        // A page that limits its frame rate draws nothing until some time has passed.
        const isIdle = !isBusy && candidates().some((canvas) => watches.has(canvas));
        idle = isIdle ? idle + 1 : 0;
        if (idle > 20 && frame < 8) elapsedMs = (++frame * 1000) / FPS;
        tick();
        ticks++;
      }
      await nextTask();
    }
  }

  const MIX_MODES = ["multiply", "screen", "darken", "lighten", "difference", "plus-lighter"];

  /** An element blends only with the backgrounds in its own stacking context.
   * @param {CSSStyleDeclaration[]} styles of the canvas and its ancestors */
  function readMixMode(styles) {
    const place = styles.findIndex((style) => style.mixBlendMode !== "normal");
    for (const style of place < 0 ? [] : styles.slice(place + 1)) {
      if (style.backgroundColor !== "rgba(0, 0, 0, 0)") return styles[place].mixBlendMode;
      const isLayered = style.position !== "static" && style.zIndex !== "auto";
      if (
        isLayered ||
        style.position === "fixed" ||
        style.isolation === "isolate" ||
        style.transform !== "none" ||
        style.opacity !== "1"
      )
        break;
    }
    return "normal";
  }

  /** What the canvas is laid over, and the CSS that changes how it looks.
   * @param {HTMLCanvasElement} canvas */
  function readSurroundings(canvas) {
    for (const animation of document.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    restyle("* { pointer-events: auto !important }");
    const box = canvas.getBoundingClientRect();
    const stack = document.elementsFromPoint(
      (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
      (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2,
    );
    /** @type {Element[]} */
    const ancestors = [];
    for (
      let /** @type {any} */ node = canvas;
      node;
      node = node.parentElement ?? node.parentNode.host
    )
      ancestors.push(node);
    const layers = stack.includes(canvas) ? stack.slice(stack.indexOf(canvas)) : ancestors;
    const behind = [
      ...new Set([
        ...layers.filter((e) => e !== document.documentElement),
        document.body,
        document.documentElement,
      ]),
    ]
      .map((element) => getComputedStyle(element))
      .reverse();
    const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d")
    );
    const paper = /^(only )?dark/.test(behind[0].colorScheme) ? "#121212" : "#fff";
    for (const color of [paper, ...behind.map((style) => style.backgroundColor)]) {
      paint.fillStyle = color;
      paint.fillRect(0, 0, 1, 1);
    }
    const styles = ancestors.map((element) => getComputedStyle(element));
    const effects = ["filter", "mask-image"].filter((name) =>
      styles.some((style) => style.getPropertyValue(name) !== "none"),
    );
    const mix = readMixMode(styles);
    if (mix !== "normal" && !MIX_MODES.includes(mix)) effects.push("mix-blend-mode");
    if (behind.some((style) => style.backgroundImage !== "none")) effects.push("background-image");
    return {
      ground: [...paint.getImageData(0, 0, 1, 1).data.slice(0, 3)],
      opacity: styles.reduce((product, style) => product * Number(style.opacity), 1),
      mix: MIX_MODES.includes(mix) ? mix : "normal",
      effects,
    };
  }

  /** @param {Uint8Array | Uint8ClampedArray} bytes @param {number} width @param {number} height */
  function packPixels(bytes, width, height) {
    const pieces = list(Math.ceil(bytes.length / 8192), (i) =>
      String.fromCharCode(...bytes.subarray(i * 8192, (i + 1) * 8192)),
    );
    return { width, height, rgba: btoa(pieces.join("")) };
  }

  /** The canvas as the page shows it, at one pixel to a CSS pixel.
   * @param {HTMLCanvasElement} pixels @param {number[]} size
   * @param {ReturnType<typeof readSurroundings>} surroundings */
  function flatten(pixels, [width, height], { ground, opacity, mix }) {
    const paint = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(width, height).getContext("2d")
    );
    paint.fillStyle = `rgb(${ground})`;
    paint.fillRect(0, 0, width, height);
    paint.globalAlpha = opacity;
    paint.globalCompositeOperation = /** @type {any} */ (mix.replace("plus-", ""));
    paint.drawImage(pixels, 0, 0, width, height);
    return packPixels(paint.getImageData(0, 0, width, height).data, width, height);
  }

  /** @returns {Promise<import('./recording').Recording | { refusal: string }>} */
  async function record() {
    try {
      if (order.selector) document.querySelector(order.selector);
    } catch {
      return { refusal: `'${order.selector}' is not a CSS selector` };
    }
    // Showing the page would take longer than all the rest.
    if (order.paints === "nothing" || order.paints === "buffers")
      restyle(":root { visibility: hidden }");
    await start();
    if (!chosen()) return { refusal: whyNothing() };
    // A page that keeps redrawing a texture is slow to run, and seldom one that can be imported.
    const redraws = () =>
      chosen()
        ?.samples.at(-1)
        ?.calls.some(({ draw }) =>
          Object.values(draw.inputs).some((input) => input.changes && input.writer < 0),
        );
    while (++frame <= order.frames && !(frame === 3 * FPS && redraws())) {
      // A page may draw only every few frames.
      isPainting = order.paints === "all" || (order.paints === "last" && frame > order.frames - 3);
      if (isPainting) await nextPaint();
      elapsedMs = (frame * 1000) / FPS;
      for (const watch of watches.values()) watch.isWanted ||= frame % (frame <= FPS ? 2 : 6) === 0;
      tick();
      await (frame < 4 ? nextPaint() : nextTask());
    }
    const watch = chosen();
    if (!watch) return { refusal: "its canvas went away while it was being recorded" };
    const { gl, samples, picture } = watch;
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    const surroundings = readSurroundings(canvas);
    const cssSize = [canvas.clientWidth, canvas.clientHeight];
    restyle(":root { visibility: hidden }");
    const { alpha, premultipliedAlpha } = gl.getContextAttributes() ?? {};
    return {
      ...surroundings,
      cssSize,
      size: [canvas.width, canvas.height],
      dpr: devicePixelRatio,
      alphaMode: !alpha ? "ignored" : premultipliedAlpha ? "premultiplied" : "straight",
      draws: samples[samples.length - 1].calls.map((call) => ({
        ...call.draw,
        geometry: call.geometry(),
      })),
      samples: samples.map(({ time, calls }) => ({
        time,
        uniforms: calls.map((call) => call.draw.uniforms),
      })),
      picture: picture && {
        time: picture.time,
        ...flatten(
          picture.pixels,
          order.isFixed ? [canvas.width, canvas.height] : cssSize,
          surroundings,
        ),
      },
    };
  }

  /**
   * A texture's pixels, top row first if it was uploaded flipped. Not every format can be read
   * directly, so it is drawn into one that can. This spoils the page's GL state.
   * @param {number} id
   */
  function readImage(id) {
    const watch = /** @type {Watch} */ (chosen());
    const { gl } = watch;
    const [texture, surface] = [...surfaces].find(([, known]) => known.id === id) ?? [];
    const [width, height] = surface?.size ?? [0, 0];
    // WebGL samples a texture with no image as opaque black.
    if (!surface || !(width * height > 0)) return packPixels(Uint8Array.of(0, 0, 0, 255), 1, 1);
    if (width * height > MOST_IMAGE_PIXELS)
      return { refusal: `it has a texture of ${width}x${height}, over the limit of 16 megapixels` };
    watches.delete(gl.canvas);
    const program = gl.createProgram();
    [G.VERTEX_SHADER, G.FRAGMENT_SHADER].forEach((type, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, order.copyShaders[i]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform2f(
      gl.getUniformLocation(program, "settings"),
      surface.isFlipped ? -1 : 1,
      Number(isSrgb(surface)),
    );
    if (gl instanceof G) gl.bindVertexArray(null);
    gl.bindBuffer(G.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(G.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), G.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, G.FLOAT, false, 0, 0);
    gl.activeTexture(G.TEXTURE0);
    const copy = gl.createTexture();
    gl.bindTexture(G.TEXTURE_2D, copy);
    gl.texImage2D(G.TEXTURE_2D, 0, G.RGBA, width, height, 0, G.RGBA, G.UNSIGNED_BYTE, null);
    gl.bindFramebuffer(G.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(G.FRAMEBUFFER, G.COLOR_ATTACHMENT0, G.TEXTURE_2D, copy, 0);
    gl.bindTexture(G.TEXTURE_2D, /** @type {WebGLTexture} */ (texture));
    for (const feature of [G.BLEND, G.CULL_FACE, G.SCISSOR_TEST, G.DITHER]) gl.disable(feature);
    gl.viewport(0, 0, width, height);
    gl.drawArrays(G.TRIANGLES, 0, 3);
    const bytes = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, G.RGBA, G.UNSIGNED_BYTE, bytes);
    watches.set(gl.canvas, watch);
    return packPixels(bytes, width, height);
  }

  if (window !== top) return;
  controlClock();
  controlWorld();
  watchCanvases();
  Object.defineProperty(window, "shaderpress", { value: Object.freeze({ record, readImage }) });
})();
