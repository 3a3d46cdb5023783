const MELT_MS = 300;
const POINTER_EASE_MS = 270;
const LONGEST_STEP_MS = 100;
// The drift follows a circle so wide that it seems straight, yet never leaves exact numbers.
const CIRCLE_LENGTH = 100;
const MOST_LAYERS = 4;

/**
 * @typedef {object} Live
 * @property {(colors: string[] | null, milliseconds?: number) => void} setPalette Melts to these
 *   CSS colours, or for null, back to the hero's own.
 * @property {() => void} destroy Leaves the poster.
 */

/** @type {(from: number, to: number, amount: number) => number} */
const mix = (from, to, amount) => from + (to - from) * amount;

/**
 * @param {HTMLElement} hero
 * @param {HTMLElement} art
 * @param {AbortSignal} signal
 */
function play(hero, art, signal) {
  const frame = /** @type {HTMLElement} */ (art.querySelector(".sp-frame"));
  const canvas = document.createElement("canvas");
  /** @type {ReturnType<typeof createPainter> | undefined} Null while WebGL is failing. */
  let paint;
  let cue = { variant: -1, mayMove: false, isSeen: false, isPaused: false };
  /** @type {string[] | null} */
  let palette = null;
  /**
   * In a melt, new paints fade in over the earlier ones. That is smooth for any number of colours.
   * @type {{paints: Paints, length: number, elapsed: number}[]}
   */
  let layers = [];
  let [pointer, pointerGoal] = [look.start.pointer, look.start.pointer];
  let [travel, request, lastTime] = [0, 0, NaN];

  function meltToGoal(length = MELT_MS) {
    const own = look.variants[cue.variant];
    if (!own) return;
    /** @type {(variant: Variant) => Paints} */
    const paintsOf = ({ colors, background, gain, knobs }) => ({ colors, background, gain, knobs });
    const paints = palette
      ? { ...drawnColors(palette, own.background, look), knobs: look.recoloredKnobs }
      : paintsOf(own);
    if (!layers.length) layers = [{ paints: paintsOf(own), length: 0, elapsed: 0 }];
    if (JSON.stringify(paints) === JSON.stringify(layers[layers.length - 1].paints)) return;
    layers = [...layers, { paints, length, elapsed: 0 }].slice(-MOST_LAYERS);
  }

  /** @param {number} time */
  function draw(time) {
    const step = Math.min(time - lastTime, LONGEST_STEP_MS) || 0;
    const isMoving = cue.mayMove && !cue.isPaused;
    for (const layer of layers) layer.elapsed += step;
    while (layers.slice(1).some(({ elapsed, length }) => elapsed >= length)) layers.shift();
    if (isMoving) {
      travel += (step / 1000) * (layers[0].paints.knobs.speed ?? 0);
      const amount = 1 - Math.exp(-step / POINTER_EASE_MS);
      pointer = pointer.map((value, i) => mix(value, pointerGoal[i], amount));
    }
    // The painter skips equal parts of opposite sides, and a crop may keep to one of them.
    const [view, whole] = [art, frame].map((element) => element.getBoundingClientRect());
    const seen = [
      1 - (2 * Math.min(view.left - whole.left, whole.right - view.right)) / whole.width,
      1 - (2 * Math.min(view.top - whole.top, whole.bottom - view.bottom)) / whole.height,
    ];
    const variant = look.variants[cue.variant];
    const { width, height } = variant;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const flow = flowRound(look.start, CIRCLE_LENGTH, travel).place;
    const scene = { ...look, ...variant, seed: look.start.seed, flow, pointer, seen };
    const [outcome] = layers.map(({ paints, length, elapsed }, i) => {
      const done = i > 0 ? elapsed / length : 1;
      return paint?.({ ...scene, ...paints, opacity: done * done * (3 - 2 * done) });
    });
    if (outcome === "failed") return setPainter(null);
    const isDrawn = outcome === "drawn";
    if (isDrawn && !canvas.parentNode) frame.append(canvas);
    request = isMoving || !isDrawn || layers.length > 1 ? requestAnimationFrame(draw) : 0;
    lastTime = request && isDrawn ? time : NaN;
  }

  function refresh() {
    cancelAnimationFrame(request);
    // Under reduced motion only a change of palette needs more than the poster.
    const isWanted = cue.variant >= 0 && (cue.mayMove || palette);
    if (isWanted && cue.isSeen && paint === undefined) setPainter(createPainter(canvas, look.kit));
    else if (isWanted && cue.isSeen && paint) request = requestAnimationFrame(draw);
    else lastTime = NaN;
    if (isWanted && paint) return;
    canvas.remove();
    [travel, layers] = [0, []];
    meltToGoal();
  }

  /** @param {ReturnType<typeof createPainter> | undefined} painter */
  function setPainter(painter) {
    paint = painter;
    stage.setPossible(paint !== null);
  }

  /** @param {Cue} next */
  function update(next) {
    const isNewVariant = next.variant !== cue.variant;
    cue = next;
    if (isNewVariant) meltToGoal();
    refresh();
  }

  const stage = direct(art, update, signal);

  /** @param {PointerEvent} event */
  function followPointer({ type, clientX, clientY }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    const place = [(clientX - left) / width - 0.5, 0.5 - (clientY - top) / height, 1];
    pointerGoal = type === "pointerleave" ? look.start.pointer : place;
  }
  hero.addEventListener("pointermove", followPointer, { signal });
  hero.addEventListener("pointerleave", followPointer, { signal });

  canvas.addEventListener("webglcontextlost", (event) => {
    if (!signal.aborted) event.preventDefault();
    setPainter(null);
  });
  canvas.addEventListener("webglcontextrestored", () => setPainter(undefined));
  signal.addEventListener("abort", () => {
    if (paint) canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  });

  /** @type {Live["setPalette"]} */
  return (colors, milliseconds) => {
    palette = colors?.length ? colors.map(cssColorHex) : null;
    meltToGoal(milliseconds);
    refresh();
  };
}

/**
 * Draws a hero from hero-live.html. Calling it again gives the same controls.
 * @param {HTMLElement & {shaderpress?: Live}} hero
 * @returns {Live}
 */
export function mount(hero) {
  const art = /** @type {HTMLElement} */ (hero.querySelector("shaderpress-art"));
  const life = new AbortController();
  return (hero.shaderpress ??= {
    setPalette: play(hero, art, life.signal),
    destroy() {
      life.abort();
      delete hero.shaderpress;
    },
  });
}

/** Mounts this bundle's live heroes. */
function mountAll() {
  const arts = document.querySelectorAll(`.sp-${look.id} > shaderpress-art[data-live]`);
  return Array.from(arts, (art) => mount(/** @type {HTMLElement} */ (art.parentElement)));
}

/** @type {Live["setPalette"]} For all of this bundle's live heroes. */
export const setPalette = (colors, milliseconds) => {
  for (const live of mountAll()) live.setPalette(colors, milliseconds);
};

if (globalThis.document) mountAll();
