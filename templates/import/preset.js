// Turns the recordings of a page into a preset and its files. It uses formulas.js.

/** @typedef {import('./recording').Recording} Recording */
/** @typedef {import('./recording').Draw} Draw */

const MOST_PASSES = 32;

/** @type {Record<number, string>} */
const BLEND_FACTORS = {
  0: "zero",
  1: "one",
  0x300: "src-color",
  0x301: "one-minus-src-color",
  0x302: "src-alpha",
  0x303: "one-minus-src-alpha",
  0x304: "dst-alpha",
  0x305: "one-minus-dst-alpha",
  0x306: "dst-color",
  0x307: "one-minus-dst-color",
};
const OTHER_SAMPLERS = [0x8b5f, 0x8b60, 0x8b62, 0x8dc1, 0x8dca, 0x8dd2];
const [BOOL, VEC3, VEC4] = [0x8b56, 0x8b51, 0x8b52];

/** Why a page cannot be imported. */
class Refusal extends Error {}

/** @param {number[]} bytes */
const hex = (bytes) =>
  `#${bytes.map((byte) => (byte & 255).toString(16).padStart(2, "0")).join("")}`;

/** @param {Draw} draw @param {string} name */
const isColor = (draw, name) =>
  [VEC3, VEC4].includes(draw.types[name].code) &&
  /col|tint/i.test(name) &&
  draw.uniforms[name].every((part) => part >= 0 && part <= 1);

/** The uniforms that --colors is to fill: an array, or else each colour from back to front.
 * @param {Draw} draw */
function listColors(draw) {
  const names = Object.keys(draw.uniforms)
    .filter((name) => isColor(draw, name) && !/mouse|cursor|pointer|hover/i.test(name))
    .sort();
  const array = names.find((name) => draw.types[name].length > 1);
  // The renderer knows this name, and fills its count too.
  if (array) return names.some((name) => /^u_?colou?rs$/i.test(name)) ? [] : [array];
  const depth = (/** @type {string} */ name) =>
    Number(/front|fore/i.test(name)) - Number(/back|bg|base/i.test(name));
  return names.sort((a, b) => depth(a) - depth(b));
}

/** The bytes of the CSS colours that give exactly these numbers, or null.
 * @param {unknown[]} parts @param {number} size @param {boolean} isLinear */
function toBytes(parts, size, isLinear) {
  const encode = (/** @type {number} */ light) =>
    light > 0.0031308 ? 1.055 * light ** (1 / 2.4) - 0.055 : 12.92 * light;
  const levels = parts.map(
    (part, i) => 255 * (isLinear && i % size < 3 ? encode(Number(part)) : Number(part)),
  );
  return levels.every((level) => Math.abs(level - Math.round(level)) < 2e-3)
    ? levels.map(Math.round)
    : null;
}

/** @param {Draw} draw */
function isSolid({ geometry }) {
  const { size, values } =
    Object.entries(geometry?.attributes ?? {}).find(([name]) => /pos|vert/i.test(name))?.[1] ?? {};
  if (!values || !size || size < 3) return false;
  return [0, 1, 2].every((axis) =>
    values.some((value, i) => i % size === axis && Math.abs(value - values[axis]) > 1e-6),
  );
}

/** @param {Draw[]} draws */
function checkDraws(draws) {
  if (draws.some((draw) => !draw.isTriangles)) {
    throw new Refusal(
      "it is a 3D scene or a particle system: it draws points or lines, not a shader over a surface",
    );
  }
  if (draws.some((draw) => draw.instances > 1)) {
    throw new Refusal(
      "it is a 3D scene or a particle system: it draws many copies of a shape, not a shader over a surface",
    );
  }
  if (draws.some((draw) => draw.testsDepth && isSolid(draw))) {
    throw new Refusal("it is a 3D scene, not a shader over a flat surface");
  }
  if (draws.some((draw) => Object.values(draw.inputs).some((input) => input.isVideo))) {
    throw new Refusal("its shader reads a video");
  }
  const odd = draws
    .flatMap((draw) => Object.entries(draw.types))
    .find(([, { code }]) => OTHER_SAMPLERS.includes(code));
  if (odd)
    throw new Refusal(
      `${odd[0]} is a cube map, a volume or a texture of whole numbers, and a preset holds only flat images`,
    );
  if (draws.length > MOST_PASSES) {
    throw new Refusal(
      `it is a simulation or a 3D scene with ${draws.length} draws a frame, over the limit of ${MOST_PASSES} passes`,
    );
  }
}

/** How many pixels the canvas has to a CSS pixel, as a formula of the screen's.
 * @param {Recording[]} visits */
function fitCanvasDpr(visits) {
  // A canvas of one size, whatever the window, is taken to stand for the whole picture.
  if (visits.every(({ size }) => String(size) === String(visits[0].size))) return "$DPR";
  const ratios = visits.map(({ size, cssSize }) => size[0] / cssSize[0]);
  const [least, most] = [ratios[0], Math.max(...ratios)].map((ratio) => shorten(ratio, 4e-3));
  /** @type {[string, (dpr: number) => number][]} */
  const choices = [
    [String(least), () => least],
    [writeSum([[least, "$DPR"]]), (dpr) => least * dpr],
    [`max($DPR, ${least})`, (dpr) => Math.max(dpr, least)],
    [
      writeSum([[least, `min($DPR, ${shorten(most / least, 4e-3)})`]]),
      (dpr) => Math.min(least * dpr, most),
    ],
  ];
  const errors = choices.map(([, at]) =>
    Math.max(largest(visits.map(({ dpr }, i) => at(dpr) - ratios[i])), 0.01),
  );
  return choices[errors.indexOf(Math.min(...errors))][0];
}

class Drafter {
  /** @param {Recording[]} visits @param {string} stem what the files' names start with */
  constructor(visits, stem) {
    const shape = (/** @type {Recording} */ visit) => visit.draws.length;
    this.stem = stem;
    this.first = visits[0];
    this.visits = visits.filter((visit) => shape(visit) === shape(this.first));
    this.frames = this.visits.map(({ size: [width, height], cssSize }) => ({
      width,
      height,
      dpr: shorten(width / cssSize[0], 2e-3),
    }));
    this.isFixed = this.frames.every(
      ({ width, height }) => width === this.frames[0].width && height === this.frames[0].height,
    );
    /** @type {Record<string, string>} */
    this.texts = {};
    /** @type {Record<string, number>} */
    this.images = {};
    /** @type {Set<string>} */
    this.unfitted = new Set();
  }

  /** @param {string} name of what is fitted
   * @returns {(values: number[], slack?: number) => number | string} */
  bySize(name) {
    return (values, slack) => {
      const { frames } = this;
      // A side that never changes cannot show what follows it, but a name and an equal value can.
      const isNamed = /res|size|aspect|ratio|view|width|height|screen|dim|texel/i.test(name);
      const same = (isNamed || new Set(values).size > 1) && findMeasure(values, frames);
      if (same) return same;
      const isPlain = (/** @type {unknown} */ _, /** @type {number} */ i) =>
        this.visits[i].dpr === 1;
      const fitted = fitLayout(values, frames, slack);
      if (fitted !== null) return fitted;
      // The size of a small buffer's texel is far off a formula, since its pixels are whole.
      const near = /texel/i.test(name) && fitSize(values, frames, largest(values) / 10);
      if (near) return near;
      this.unfitted.add(name);
      return fitSize(values.filter(isPlain), frames.filter(isPlain), slack) ?? shorten(values[0]);
    };
  }

  /** @param {number} pass @param {string} name @param {boolean} isLinear */
  uniform(pass, name, isLinear) {
    const { draws } = this.first;
    const { code, length } = draws[pass].types[name];
    const parts = draws[pass].uniforms[name].map((last, component) => {
      const visits = this.visits.map(({ samples }) => {
        const seen = samples.filter(
          ({ uniforms }) => uniforms.length === draws.length && uniforms[pass][name],
        );
        if (seen.length === 0) return { times: [0], values: [Number(last)] };
        return {
          times: seen.map(({ time }) => Number(time)),
          values: seen.map(({ uniforms }) => Number(uniforms[pass][name][component])),
        };
      });
      const fitted = fitNumber(visits, this.bySize(name));
      if (fitted !== null) return fitted;
      throw new Refusal(
        `it is a simulation in JavaScript: the uniform ${name} moves in a way that no formula of time gives`,
      );
    });
    const size = parts.length / length;
    // The renderer pads an array with zeros.
    while (parts.length > size && parts.slice(-size).every((part) => part === 0))
      parts.length -= size;
    const bytes =
      isColor(draws[pass], name) && parts.length <= 16 * size && toBytes(parts, size, isLinear);
    if (bytes) {
      const colors = Array.from({ length: parts.length / size }, (_, i) =>
        hex(bytes.slice(i * size, (i + 1) * size)).replace(/(?<=.{7})ff$/, ""),
      );
      return length > 1 ? colors : colors[0];
    }
    if (parts.length > 1) return parts;
    return code === BOOL && typeof parts[0] === "number" ? parts[0] !== 0 : parts[0];
  }

  /** Names a file. Passes with the same text share one. @param {string} ending @param {string} text */
  file(ending, text) {
    const known = Object.keys(this.texts).find((name) => this.texts[name] === text) ?? ending;
    this.texts[known] = text;
    return this.stem + known;
  }

  /** A mesh that is built to the canvas's size is stored at size 1, with a formula for its scale.
   * @param {number} pass */
  geometry(pass) {
    const meshes = this.visits.map(
      ({ draws }) => /** @type {import('./recording').Geometry} */ (draws[pass].geometry),
    );
    const attributes = Object.entries(meshes[0].attributes).map(([name, { size, values }]) => {
      const extents = Array.from({ length: size }, (_, axis) =>
        meshes.map((mesh) =>
          largest((mesh.attributes[name]?.values ?? values).filter((__, i) => i % size === axis)),
        ),
      );
      const scale = extents
        .map((extent) => this.bySize(name)(extent))
        .map((part) => (typeof part === "string" ? part : 1));
      const unscaled = values.map((value, i) =>
        shorten(value / (scale[i % size] === 1 ? 1 : extents[i % size][0])),
      );
      const entry = {
        size,
        scale: scale.some((part) => part !== 1) ? scale : undefined,
        values: unscaled,
      };
      return `    ${JSON.stringify(name)}: ${JSON.stringify(entry)}`;
    });
    return `{\n  "attributes": {\n${attributes.join(",\n")}\n  },\n  "indices": ${JSON.stringify(meshes[0].indices)}\n}\n`;
  }

  /** @param {number} target */
  bufferName(target) {
    const targets = [...new Set(this.first.draws.map((draw) => draw.target).filter(Boolean))];
    return target ? `buffer${targets.indexOf(target) + 1}` : "canvas";
  }

  /** @param {import('./recording').Input} input */
  input({ writer, image, filter, wrap, isFlipped, isSrgb }) {
    const sampling = [
      ["nearest", "mipmap"].find((word) => word === filter) ?? "linear",
      ["repeat", "mirror"].find((word) => word === wrap) ?? "clamp",
    ];
    if (writer >= 0)
      return [this.bufferName(this.first.draws[writer].target), ...sampling].join(",");
    const ending =
      Object.keys(this.images).find((name) => this.images[name] === image) ??
      `-image${Object.keys(this.images).length + 1}.png`;
    this.images[ending] = image;
    return [
      this.stem + ending,
      ...sampling,
      isFlipped ? "flip" : "noflip",
      ...(isSrgb ? ["srgb"] : []),
    ].join(",");
  }

  /** @param {Draw} draw @param {number} index */
  pass(draw, index) {
    const { draws } = this.first;
    const isLast = index === draws.length - 1;
    const ending = isLast ? "" : `-pass${index + 1}`;
    const isAlone =
      draws.filter(({ target }) => target === 0).length === 1 && (draw.clear || !draw.blend);
    const side = (/** @type {number} */ axis) => {
      const fitted = draw.target
        ? this.bySize("the size of a buffer")(
            this.visits.map((visit) => visit.draws[index].size[axis]),
            1,
          )
        : "";
      return fitted === ["$WIDTH", "$HEIGHT"][axis] ? undefined : fitted || undefined;
    };
    const isBuffer = draw.target !== 0 || !isAlone;
    // An opaque canvas has no alpha to blend with.
    const isOpaque = draw.target === 0 && this.first.alphaMode === "ignored";
    const clear = draw.clear?.map((part, i) =>
      isOpaque && i === 3 ? 1 : shorten(Math.min(Math.max(part, 0), 1)),
    );
    const inputs = Object.entries(draw.inputs).map(([name, input]) => [name, this.input(input)]);
    // THREE.Color hands a shader its colours in linear light.
    const given = Object.keys(draw.uniforms)
      .filter((name) => isColor(draw, name))
      .map((name) => draw.uniforms[name]);
    const isLinear = given.some((parts) => !toBytes(parts, 3, false) && toBytes(parts, 3, true));
    const set = Object.fromEntries(
      Object.keys(draw.uniforms)
        .filter((name) => draw.uniforms[name].length)
        .sort()
        .map((name) => [name, this.uniform(index, name, isLinear)]),
    );
    const colors = listColors(draw);
    return {
      name: isBuffer ? this.bufferName(draw.target) : undefined,
      shader: this.file(`${ending}.frag`, `${String(draw.fragment).trim()}\n`),
      vertex: this.file(`${ending}.vert`, `${String(draw.vertex).trim()}\n`),
      geometry: this.file(`${ending}.mesh.json`, this.geometry(index)),
      float: isBuffer ? !!draw.isFloat : undefined,
      width: side(0),
      height: side(1),
      "clear-color": isBuffer || clear?.some(Boolean) ? clear : undefined,
      blend: draw.blend?.map((factor) => BLEND_FACTORS[factor] ?? "one"),
      inputs: inputs.length ? Object.fromEntries(inputs) : undefined,
      "linear-colors": isLinear || undefined,
      colors: colors.length ? colors : undefined,
      set,
    };
  }

  hasFeedback() {
    const { draws } = this.first;
    return draws.some(
      (draw, index) =>
        Object.values(draw.inputs).some((input) => input.writer >= 0 && input.isFromLastFrame) ||
        (draw.blend &&
          !draw.clear &&
          draws.findIndex(({ target }) => target === draw.target) === index),
    );
  }

  /** What a preset cannot follow, though the picture may not depend on it. */
  obstacle() {
    const { draws } = this.first;
    if (draws.some((draw) => draw.geometry?.changes))
      return "it is a simulation in JavaScript, which moves its vertices";
    if (
      draws.some((draw) =>
        Object.values(draw.inputs).some((input) => input.writer < 0 && input.changes),
      )
    ) {
      return "it is a simulation in JavaScript or a 2D canvas, which redraws a texture";
    }
    return null;
  }

  doubt() {
    if (
      this.first.draws.some((draw) => draw.testsDepth && (draw.geometry?.indices.length ?? 0) > 6)
    )
      return "it is a 3D scene";
    if (this.hasFeedback())
      return "it is a simulation whose buffers start from something other than zeros";
    return this.unfitted.size ? `no formula of size gives ${[...this.unfitted].join(", ")}` : null;
  }

  /** @returns {import('./recording').Draft} */
  draft() {
    const { draws, ground, alphaMode, effects, opacity, mix } = this.first;
    const passes = draws.map((draw, index) => this.pass(draw, index));
    // A uniform with one value in every pass is listed once. Colours stay with their pass, where
    // --colors can replace them.
    /** @type {Record<string, unknown>} */
    const set = {};
    for (const [name, value] of passes.flatMap((pass) => Object.entries(pass.set))) {
      if (
        /^u_?colou?r(s|s?_?count)$/i.test(name) ||
        passes.some(
          (pass) =>
            pass.colors?.includes(name) ||
            (name in pass.set && String(pass.set[name]) !== String(value)),
        )
      )
        continue;
      set[name] = value;
      for (const pass of passes) delete pass.set[name];
    }
    const hasFeedback = this.hasFeedback();
    const canvasDpr = fitCanvasDpr(this.visits);
    const canvas = {
      "canvas-dpr": canvasDpr === "$DPR" ? undefined : canvasDpr,
      opacity: opacity > 0 && opacity < 1 ? shorten(opacity, 1e-4) : undefined,
      "mix-blend-mode": mix === "normal" ? undefined : mix,
    };
    const size = (this.isFixed ? this.first.size : this.first.cssSize).map(Number).join("x");
    const notes = [];
    if (this.unfitted.size)
      notes.push(
        `no formula gives ${[...this.unfitted].join(", ")} at every size and DPR, so look at the sizes that you render`,
      );
    if (effects.length)
      notes.push(`the page's CSS adds ${effects.join(" and ")}, which the preset leaves out`);
    return {
      preset: {
        version: 1,
        passes: passes.map((pass, index) => ({
          ...pass,
          ...(index === passes.length - 1 && canvas),
          set: Object.keys(pass.set).length ? pass.set : undefined,
        })),
        size: size === "1280x720" ? undefined : size,
        fps: hasFeedback ? 60 : undefined,
        "alpha-mode": alphaMode,
        background: hex(ground),
        set,
      },
      texts: this.texts,
      images: this.images,
      notes,
      doubt: this.obstacle() ?? this.doubt(),
      hasObstacle: this.obstacle() !== null,
      hasFeedback,
      isFixed: this.isFixed,
    };
  }
}

/** The preset comes back as text, with each list of plain values on one line. One visit alone is
 * only checked, which spares the others if the page is to be refused.
 * @param {Recording[]} visits @param {string} stem */
function draftPreset(visits, stem) {
  try {
    checkDraws(visits[0].draws);
    if (visits.length === 1) return {};
    const draft = new Drafter(visits, stem).draft();
    const text = JSON.stringify(draft.preset, null, 2).replace(
      /\[\n((?: *[^\s{[].*\n)+?) *\]/g,
      (_, items) => `[${items.trim().replace(/\n */g, " ")}]`,
    );
    return { ...draft, preset: `${text}\n` };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
