const MELT_MS = 300;
const POINTER_EASE_MS = 270;
const LONGEST_STEP_MS = 100;
// The drift follows a circle so wide that it seems straight, yet never leaves exact numbers.
const CIRCLE_RADIUS = 16;

/**
 * @typedef {{colors: string[], knobs: Knobs}} Theme
 * @typedef {object} Live
 * @property {(colors: string[] | null, milliseconds?: number) => void} setPalette Melts to these
 *   CSS colours, or for null, back to the hero's own.
 * @property {() => void} destroy Leaves the poster.
 */

/** @type {(from: number, to: number, amount: number) => number} */
const mix = (from, to, amount) => from + (to - from) * amount;

/** @type {CanvasRenderingContext2D | null | undefined} */
let swatch;

/**
 * Mixes in OKLab, and gives sRGB on 0..1. The browser does the arithmetic.
 * @type {(from: string, to: string, amount: number) => number[]}
 */
const mixColors = (from, to, amount) => {
  swatch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!swatch) return [0, 0, 0];
  swatch.fillStyle = amount < 0.5 ? from : to;
  if (amount % 1) swatch.fillStyle = `color-mix(in oklab, ${from}, ${to} ${amount * 100}%)`;
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillRect(0, 0, 1, 1);
  return [...swatch.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((level) => level / 255);
};

/** @type {(rgb: number[]) => string} */
const toCss = (rgb) => `rgb(${rgb.map((level) => Math.round(level * 255))})`;

/** @type {(colors: string[], count: number) => string[]} */
const spread = (colors, count) =>
  Array.from({ length: count }, (_, i) => {
    const place = (i * (colors.length - 1)) / (count - 1);
    return toCss(mixColors(colors[Math.floor(place)], colors[Math.ceil(place)], place % 1));
  });

/** @param {string} text */
function parseColor(text) {
  const color = text.trim().replace(/^[\da-f]+$/i, "#$&");
  if (!CSS.supports("color", color)) throw new TypeError(`"${text}" is not a CSS colour`);
  return color;
}

/** @type {(colors: string[]) => number[]} */
const toLevels = (colors) => colors.flatMap((color) => mixColors(color, color, 0));

/** @type {(from: Theme, to: Theme, amount: number) => Theme} */
const mixThemes = (from, to, amount) => ({
  colors: spread(from.colors, to.colors.length).map((color, i) =>
    toCss(mixColors(color, to.colors[i], amount)),
  ),
  knobs: Object.fromEntries(
    Object.entries(to.knobs).map(([name, value]) => [name, mix(from.knobs[name], value, amount)]),
  ),
});

/** @param {Theme} theme */
function themeUniforms({ colors, knobs }) {
  return {
    ...Object.fromEntries(Object.entries(knobs).map(([name, value]) => [`u_${name}`, [value]])),
    u_colors: toLevels(look.isInked ? look.ownColors : colors),
    sp_inks: toLevels(colors),
    sp_last_ink: [colors.length - 1],
  };
}

/** @param {number} travel */
function flowAfter(travel) {
  const [[x, y], [dx, dy]] = [look.start.place, look.start.heading];
  const ahead = CIRCLE_RADIUS * Math.sin(travel / CIRCLE_RADIUS);
  const aside = CIRCLE_RADIUS * (1 - Math.cos(travel / CIRCLE_RADIUS));
  return [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside];
}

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
  /** @type {Theme | undefined} */
  let theme;
  /** @type {{from: Theme, to: Theme, length: number, elapsed: number} | undefined} */
  let melt;
  let uniforms = {};
  let [pointer, pointerGoal] = [look.start.pointer, look.start.pointer];
  let [travel, request, lastTime] = [0, 0, NaN];

  function meltToGoal(length = MELT_MS) {
    const own = look.variants[cue.variant];
    if (!own) return;
    const count = own.colors.length;
    const to = palette ? { colors: spread(palette, count), knobs: look.recoloredKnobs } : own;
    melt = { from: theme ?? own, to, length, elapsed: 0 };
  }

  /** @param {number} step */
  function advanceMelt(step) {
    if (!melt) return;
    melt.elapsed += step;
    const done = melt.elapsed < melt.length ? melt.elapsed / melt.length : 1;
    theme = mixThemes(melt.from, melt.to, done * done * (3 - 2 * done));
    uniforms = themeUniforms(theme);
    if (done === 1) melt = undefined;
  }

  /** @param {number} time */
  function draw(time) {
    const step = Math.min(time - lastTime, LONGEST_STEP_MS) || 0;
    const isMoving = cue.mayMove && !cue.isPaused;
    advanceMelt(step);
    if (isMoving) {
      travel += (step / 1000) * (theme?.knobs.speed ?? 0);
      const amount = 1 - Math.exp(-step / POINTER_EASE_MS);
      pointer = pointer.map((value, i) => mix(value, pointerGoal[i], amount));
    }
    const seen = [art.offsetWidth / frame.offsetWidth, art.offsetHeight / frame.offsetHeight];
    paint?.(look.variants[cue.variant], seen, {
      ...uniforms,
      u_flow: flowAfter(travel),
      u_pointer: pointer,
      sp_grain_shift: [look.hasStillGrain ? 0 : Math.floor(travel * 1e5) % 997],
    });
    if (!canvas.parentNode) frame.append(canvas);
    request = isMoving || melt ? requestAnimationFrame(draw) : 0;
    lastTime = request ? time : NaN;
  }

  function refresh() {
    cancelAnimationFrame(request);
    // Under reduced motion only a change of palette needs more than the poster.
    const isWanted = cue.variant >= 0 && (cue.mayMove || palette);
    if (isWanted && cue.isSeen && paint === undefined) setPainter(createPainter(canvas));
    else if (isWanted && cue.isSeen && paint) request = requestAnimationFrame(draw);
    else lastTime = NaN;
    if (isWanted && paint) return;
    canvas.remove();
    [travel, theme] = [0, undefined];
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
    palette = colors?.length ? colors.map(parseColor) : null;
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
