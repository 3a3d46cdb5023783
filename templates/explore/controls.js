// The panel of controls. It is updated in place, so that the focus and an open picker stay put.

const COMMON_SIZES = ["1280x720", "1440x810", "1200x630", "1080x1080", "390x844"];

/** @type {(id: string) => HTMLInputElement} Most are inputs, and the rest are used as elements. */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function build(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(input: HTMLInputElement | HTMLSelectElement, value: unknown) => void} */
function showValue(input, value) {
  // What is being typed is left alone until the field loses the focus.
  const isTyping = input === document.activeElement && ["text", "number"].includes(input.type);
  if (!isTyping) input.value = String(value ?? "");
}

/**
 * One parameter's row, and a function that shows a value in it.
 * @param {LookParameter} parameter
 * @param {(value: number) => void} set
 * @returns {[HTMLElement, (value: number) => void]}
 */
function parameterRow({ name, help, type, min, max, choices }, set) {
  const [id, words] = [`set-${name}`, name.replaceAll("_", " ")];
  const row = build("div", { className: "knob", title: help }, build("label", { htmlFor: id }, words));
  if (type === "boolean") {
    const box = build("input", { id, type: "checkbox", oninput: () => set(Number(box.checked)) });
    row.append(box);
    return [row, (value) => (box.checked = !!value)];
  }
  if (type === "choice") {
    const list = build("select", { id, oninput: () => set(list.selectedIndex) });
    list.append(...choices.map((choice) => new Option(choice)));
    row.append(list);
    return [row, (value) => (list.selectedIndex = value)];
  }
  const step = type === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min) / 50));
  const slider = build("input", { id, type: "range", min, max, step });
  const field = build("input", { type: "number", min, max, step: type === "integer" ? 1 : "any" });
  field.setAttribute("aria-label", `${words}, as a number`);
  for (const input of [slider, field]) {
    input.oninput = () => {
      const value = clamped(input.valueAsNumber, min, max);
      if (!isNaN(value)) set(type === "integer" ? Math.round(value) : value);
    };
  }
  row.append(slider, field);
  return [
    row,
    (value) => {
      for (const input of [slider, field]) showValue(input, value);
      slider.style.setProperty("--share", `${(100 * (value - min)) / (max - min)}%`);
    },
  ];
}

/** @typedef {(changes: Partial<Choice>) => void} Change */

/** @type {(current: () => Choice, change: Change) => () => void} Returns its update. */
function wireParameters(current, change) {
  /** @param {Record<string, number>} set */
  const replace = (set) => change({ sets: { ...current().sets, [current().look]: set } });
  byId("reset").onclick = () => replace({});
  /** @type {{look?: BuiltinLook, rows: ReturnType<typeof parameterRow>[]}} */
  const built = { rows: [] };
  return () => {
    const { look, knobs, isInked } = settled(current());
    if (built.look !== look) {
      built.look = look;
      built.rows = look.parameters.map((parameter) =>
        parameterRow(parameter, (value) =>
          replace({ ...settled(current()).set, [parameter.name]: value }),
        ),
      );
      byId("parameters").replaceChildren(...built.rows.map(([row]) => row));
    }
    for (const [i, { name }] of look.parameters.entries()) {
      const [row, show] = built.rows[i];
      show(knobs[name]);
      // Nothing here follows the pointer, and inks have no grain.
      row.hidden = ["parallax", "pull"].includes(name) || (isInked && name === "grain");
    }
  };
}

/** @type {(current: () => Choice, change: Change) => () => void} Returns its update. */
function wireColors(current, change) {
  const [swatches, text, palette] = ["swatches", "colors", "palette"].map(byId);
  const shown = () => current().colors ?? settled(current()).look.art.ownColors;
  byId("add").onclick = () => {
    const colors = shown();
    const shades = rampAround(colors[colors.length - 1], 6);
    const added = shades.filter((shade) => !colors.includes(shade)).pop() ?? "#ffffff";
    change({ colors: [...colors, added].slice(0, MOST_COLORS) });
  };
  byId("remove").onclick = () => change({ colors: shown().slice(0, shown().length - 1 || 1) });
  palette.append(...Object.keys(explorer.palettes).map((name) => new Option(name)));
  palette.oninput = () => change({ colors: explorer.palettes[palette.value] ?? null });
  text.oninput = () => {
    try {
      const colors = text.value.match(/[a-z]+\([^)]*\)|[^\s,;'"]+/gi)?.map(cssColorHex) ?? null;
      if (colors && colors.length > MOST_COLORS)
        throw new RangeError(`A look takes up to ${MOST_COLORS} colours`);
      change({ colors });
    } catch (error) {
      byId("colors-error").textContent = `${/** @type {Error} */ (error).message}.`;
    }
  };

  return () => {
    const colors = shown();
    while (swatches.children.length > colors.length) swatches.lastChild?.remove();
    for (let place = swatches.children.length; place < colors.length; place++) {
      const swatch = build("input", { type: "color" });
      swatch.setAttribute("aria-label", `Colour ${place + 1}`);
      swatch.oninput = () =>
        change({ colors: shown().map((color, i) => (i === place ? swatch.value : color)) });
      swatches.append(swatch);
    }
    swatches.querySelectorAll("input").forEach((swatch, i) => showValue(swatch, colors[i]));
    showValue(text, colors.join(" "));
    byId("colors-error").textContent = "";
    const named = Object.entries(explorer.palettes).find(([, own]) => `${own}` === `${colors}`);
    showValue(palette, current().colors ? (named?.[0] ?? "custom") : "");
  };
}

/** @type {(current: () => Choice, change: Change) => () => void} Returns its update. */
function wireRoom(current, change) {
  const grounds = [...byId("grounds").querySelectorAll("button")];
  const sides = [...byId("clear").querySelectorAll("input")];
  const picker = byId("background");
  for (const ground of grounds) ground.onclick = () => change({ background: ground.value || null });
  for (const side of sides) side.oninput = () => change({ clear: CLEAR_SIDES.indexOf(side.value) });
  picker.oninput = () => change({ background: picker.value });
  return () => {
    const { background, clear } = current();
    for (const ground of grounds)
      ground.setAttribute("aria-pressed", String(ground.value === (background ?? "")));
    for (const side of sides) side.checked = side.value === CLEAR_SIDES[clear];
    showValue(picker, background ?? sceneOf(current(), 0).colors[0]);
  };
}

/** @type {(current: () => Choice, change: Change) => () => void} Returns its update. */
function wireFrame(current, change) {
  const [seed, screen, cell, size] = ["seed", "screen", "cell", "size"].map(byId);
  const { start, screens } = explorer;
  /** @type {<T>(values: T[]) => T[]} */
  const distinct = (values) => [...new Set(values)];
  const cells = distinct(screens.ign.map((size) => size.cell)).sort((a, b) => a - b);
  screen.append(
    ...distinct([...Object.keys(screens), start.screen ?? "ign"]).map((name) => new Option(name)),
  );
  cell.append(...cells.map((css) => new Option(css ? `${css} px` : "auto", String(css))));
  const fitting = COMMON_SIZES.filter((name) =>
    name.split("x").every((side) => Number(side) * start.dpr <= explorer.longestSide),
  );
  size.append(
    ...distinct([start.size.join("x"), ...fitting]).map(
      (name) => new Option(name.replace("x", " × "), name),
    ),
  );
  seed.oninput = () => change({ seed: seed.valueAsNumber >>> 0 });
  byId("shuffle").onclick = () => change({ seed: Math.floor(Math.random() * 1000) });
  screen.oninput = () => change({ screen: screen.value || null });
  cell.oninput = () => change({ cell: Number(cell.value) });
  size.oninput = () => change({ size: size.value.split("x").map(Number) });
  return () => {
    const choice = current();
    showValue(seed, choice.seed);
    showValue(screen, choice.screen);
    showValue(cell, settled(choice).cell);
    showValue(size, choice.size.join("x"));
    cell.disabled = !settled(choice).isInked;
  };
}
