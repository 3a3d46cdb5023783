// From a choice to the scene that the painter draws.

const CLEAR_SIDES = ["none", "left", "right", "top", "bottom", "center"];
const MOST_COLORS = 16;
const USUAL_DURATION = 8;

/**
 * Fills in what a choice leaves to its look. The scene and the recipe both start from this.
 * @param {Choice} choice
 */
function settled(choice) {
  const look = /** @type {BuiltinLook} */ (explorer.looks.find(({ name }) => name === choice.look));
  const screen = choice.screen ?? look.screen;
  const isInked = screen !== "none" || !look.art.isSmooth;
  // Under inks, the background is one of them.
  const colors = choice.colors?.slice(0, MOST_COLORS - Number(isInked && !!choice.background));
  const set = choice.sets[look.name] ?? {};
  const defaults = look.parameters.map(({ name, value, recolored }) => [
    name,
    colors && !isInked ? recolored : value,
  ]);
  /** @type {Record<string, number>} */
  const knobs = { ...Object.fromEntries(defaults), ...set };
  return { look, screen, cell: choice.cell ?? look.cell, isInked, colors, set, knobs };
}

/** @param {number} seed As in job/flow.c, like the next. */
function seedOffsets(seed) {
  return [0, 1, 2, 3].map(() => {
    seed = Math.imul(seed, 0x9e3779b1);
    seed = Math.imul(seed ^ (seed >>> 16), 0x7feb352d);
    seed = Math.imul(seed ^ (seed >>> 15), 0x846ca68b);
    seed ^= seed >>> 16;
    return (seed * 24) / 2 ** 31;
  });
}

/** @param {number} travel */
function flowAt(travel) {
  const straight = clamped(travel, -64, 64);
  return flowRound({ place: [straight, 0], heading: [1, 0] }, 100, travel - straight);
}

/**
 * Integers and choices are macros, so each value is another shader.
 * @type {(look: BuiltinLook, knobs: Record<string, number>) => LookArt}
 */
function artWith({ art, parameters }, knobs) {
  let { field } = art;
  for (const { name, value } of parameters.filter(({ name, value }) => knobs[name] !== value)) {
    const macro = `#define ${name.toUpperCase()}`;
    field = field.replace(`${macro} ${value}\n`, `${macro} ${knobs[name]}\n`);
  }
  return { ...art, field };
}

/** @type {(look: BuiltinLook, knobs: Record<string, number>, height: number) => number} */
function gridStep({ gridRows, parameters }, knobs, height) {
  const rows = parameters.reduce((rows, { name, value, refines, doubles }) => {
    const finer = refines ? knobs[name] / value : doubles ? 2 ** (knobs[name] - value) : 1;
    return rows * Math.max(finer, 1);
  }, gridRows);
  return rows ? Math.max(Math.floor(height / rows), 1) : 1;
}

/**
 * @param {Choice} choice
 * @param {number} seconds Into the loop; 0 is the poster.
 * @returns {Scene}
 */
function sceneOf(choice, seconds) {
  const { look, screen, cell, isInked, colors, knobs } = settled(choice);
  const { dpr, clear } = choice;
  const [width, height] = choice.size.map((side) => Math.max(Math.round(side * dpr + 1e-9), 1));
  const art = artWith(look, knobs);
  const sizes = explorer.screens[screen] ?? explorer.screens.ign;
  const { dot = 1, tile = -1 } = sizes.find((size) => isInked && size.cell === cell) ?? {};
  const speed = knobs.speed ?? 0;
  const start = flowAt((choice.time ?? look.time) * speed);
  return {
    ...drawnColors(colors ?? art.ownColors, choice.background, { art, isInked }),
    ...{ art, isInked, knobs, width, height, dpr, dot, tile, clear },
    step: isInked && dot > 1 ? dot : gridStep(look, knobs, height),
    seed: seedOffsets(choice.seed),
    flow: flowRound(start, (choice.duration ?? USUAL_DURATION) * speed, seconds * speed).place,
    pointer: [0, 0, 0],
  };
}

/**
 * The poster, `cssWidth` wide. Its dots and lines shrink only as far as they stay visible.
 * @type {(choice: Choice, cssWidth: number) => Scene}
 */
function thumbnailOf(choice, cssWidth) {
  const { cell } = settled(choice);
  // A whole multiple of the screen's pixels, since any other makes moiré of a pattern of dots.
  const scale = (cssWidth * devicePixelRatio * Math.ceil(1.5 / devicePixelRatio)) / choice.size[0];
  const wanted = Math.max((cell * scale) / choice.dpr, Math.min(cell, 4));
  const offered = explorer.screens.ign.find((size) => size.cell >= wanted)?.cell ?? cell;
  return { ...sceneOf({ ...choice, dpr: scale, cell: offered }, 0), dpr: Math.max(scale, 0.5) };
}
