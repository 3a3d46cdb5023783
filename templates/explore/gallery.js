// The thumbnails: a strip of the looks at the chosen seed, and a gallery of them at several.

const SEEDS_IN_A_ROW = 4;

/** @typedef {ReturnType<typeof createEasel>} Easel */

/**
 * The choice in another look. It holds no other look's parameters, which would make it stale.
 * @type {(choice: Choice, look: string, seed: number) => Choice}
 */
const choiceIn = (choice, look, seed) => ({
  ...choice,
  look,
  seed,
  sets: { [look]: choice.sets[look] },
});

/** @type {(current: () => Choice, change: Change, easel: Easel) => () => void} */
function wireStrip(current, change, easel) {
  const items = explorer.looks.map(({ name }) => {
    const radio = build("input", { type: "radio", name: "look", value: name });
    const canvas = build("canvas", { ariaHidden: "true" });
    radio.oninput = () => change({ look: name });
    byId("strip").append(build("label", {}, radio, canvas, name));
    return { name, radio, canvas };
  });
  return () => {
    for (const { name, radio, canvas } of items) {
      if (name === current().look && !radio.checked)
        byId("strip").scrollLeft = (radio.parentElement?.offsetLeft ?? 0) - innerWidth / 2;
      radio.checked = name === current().look;
      easel.show(canvas, choiceIn(current(), name, current().seed));
    }
  };
}

/** @type {(current: () => Choice, change: Change, easel: Easel) => () => void} */
function wireGallery(current, change, easel) {
  let firstPlace = 0;

  /** @param {number} column The seeds that were asked for come first, and then higher ones. */
  function seedAt(column) {
    const [seeds, place] = [explorer.seeds, firstPlace + column];
    return seeds[place] ?? (seeds[seeds.length - 1] + place - seeds.length + 1) >>> 0;
  }

  const tiles = explorer.looks.flatMap(({ name, description }) => {
    const row = Array.from({ length: SEEDS_IN_A_ROW }, (_, column) => {
      const [canvas, label] = [build("canvas"), build("span")];
      const button = build("button", { className: "tile", type: "button" }, canvas, label);
      button.onclick = () => {
        change({ look: name, seed: seedAt(column) });
        if (byId("stage").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
      };
      return { name, column, button, canvas, label };
    });
    const heading = build("header", {}, build("h3", {}, name), build("p", {}, description));
    const pictures = build("div", { className: "tiles" }, ...row.map(({ button }) => button));
    byId("looks").append(build("li", {}, heading, pictures));
    return row;
  });

  function update() {
    const choice = current();
    for (const { name, column, button, canvas, label } of tiles) {
      const seed = seedAt(column);
      label.textContent = `Seed ${seed}`;
      button.setAttribute("aria-label", `${name}, seed ${seed}`);
      button.setAttribute("aria-pressed", String(name === choice.look && seed === choice.seed));
      easel.show(canvas, choiceIn(choice, name, seed));
    }
    byId("earlier").setAttribute("aria-disabled", String(firstPlace === 0));
  }

  for (const [id, rows] of Object.entries({ earlier: -1, more: 1 })) {
    byId(id).onclick = () => {
      firstPlace = Math.max(firstPlace + rows * SEEDS_IN_A_ROW, 0);
      update();
    };
  }
  return update;
}
