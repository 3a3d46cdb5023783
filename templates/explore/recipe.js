// From a choice to the texts that make it again.

/**
 * The options that differ from the look's own, as a preset writes them.
 * @param {Choice} choice
 */
function optionsOf(choice) {
  const { look, screen, cell, isInked, colors, set } = settled(choice);
  const changed = look.parameters.filter(({ name }) => name in set);
  /** @type {unknown[][]} */
  const values = changed.map(({ name, type, choices, max }) => [
    name,
    type === "boolean" ? !!set[name] : (choices[set[name]] ?? Math.min(set[name], max)),
  ]);
  // Only --speed can take a look past its own limit.
  const haste = set.speed / (changed.find(({ name }) => name === "speed")?.max ?? NaN);
  if (isInked && cell !== look.cell) values.push(["cell", cell || "auto"]);
  const options = {
    colors,
    background: choice.background,
    clear: choice.clear ? CLEAR_SIDES[choice.clear] : null,
    seed: choice.seed,
    dither: screen === look.screen ? null : screen,
    set: values.length ? Object.fromEntries(values) : null,
    size: choice.size.join("x"),
    dpr: choice.dpr === 1 ? null : choice.dpr,
    time: choice.time,
    speed: haste > 1 ? haste : null,
    duration: choice.duration,
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value != null));
}

/** @param {unknown} value */
function shellWord(value) {
  const word = String(value);
  return /^[\w.,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {object} value */
const jsonLine = (value) =>
  JSON.stringify(value, null, 1).replace(/\n */g, " ").replaceAll("[ ", "[").replaceAll(" ]", "]");

/**
 * @param {Choice} choice
 * @returns {Record<string, string>}
 */
function recipeOf(choice) {
  const options = optionsOf(choice);
  const words = Object.entries(options).flatMap(([name, value]) =>
    name === "set"
      ? Object.entries(value).flatMap((pair) => ["--set", pair.join("=")])
      : [`--${name}`, value],
  );
  const outputs = ["-o", "hero.mp4", "-o", "poster.png"];
  return {
    command: ["shaderpress", "render", choice.look, ...words, ...outputs].map(shellWord).join(" "),
    preset: jsonLine({ version: 1, extends: choice.look, ...options }),
    asset: jsonLine({ bundle: choice.look, output: "public/hero", ...options }),
  };
}
