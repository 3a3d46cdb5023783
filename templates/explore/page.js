// Holds the choice, and keeps the stage, the recipe, the controls and the gallery in step with it.

const COPIED_MS = 1600;

function startExplorer() {
  let choice = explorer.start;
  const root = document.documentElement;
  const picture = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
  const easel = createEasel(picture, () => root.classList.add("no-webgl"));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @type {Change} */
  function change(changes) {
    choice = { ...choice, ...changes };
    for (const update of updates) update();
  }

  function updateStage() {
    const { look } = settled(choice);
    const { colors, background } = sceneOf(choice, 0);
    const ground = background ?? colors[0];
    root.style.setProperty("--shape", String(choice.size[0] / choice.size[1]));
    root.style.setProperty("--ground", ground);
    root.style.setProperty("--colors", String([ground, ...colors]));
    Object.assign(byId("stage").dataset, {
      clear: CLEAR_SIDES[choice.clear],
      ground: hexOklab(ground)[0] > 0.62 ? "light" : "dark",
    });
    byId("name").textContent = look.name;
    byId("description").textContent = look.description;
    picture.setAttribute("aria-label", `${look.description}, at seed ${choice.seed}`);
    easel.show(picture, choice);
  }

  function updateRecipe() {
    for (const [id, text] of Object.entries(recipeOf(choice))) {
      if (byId(id).textContent === text) continue;
      // A line breaks between options, and inside one only if it is longer than the line.
      const marked = text.split(/ (?=--[a-z]|-o |"\w+":)/).flatMap((option) => {
        const [, key, value] = /^(--[a-z]+|-o|"\w+":|)(.*)/.exec(option) ?? [];
        return [" ", build("span", {}, build("span", { className: "key" }, key), value)];
      });
      byId(id).replaceChildren(...marked.slice(1));
    }
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    easel.setPlaying(isPlaying);
    byId("play").textContent = isPlaying ? "Stop" : "Play";
    byId("play").classList.toggle("playing", isPlaying);
    byId("play").onclick = () => setPlaying(!isPlaying);
  }

  /** @param {HTMLButtonElement} button Its value is the id of the text. */
  async function copy(button) {
    const code = byId(button.value);
    // Where the clipboard is refused, the text is left selected for the user to copy.
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent ?? "");
    getSelection()?.removeAllRanges();
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  }

  const updates = [
    ...[wireFrame, wireColors, wireRoom, wireParameters].map((wire) => wire(() => choice, change)),
    ...[updateStage, updateRecipe],
    ...[wireStrip, wireGallery].map((wire) => wire(() => choice, change, easel)),
  ];
  for (const button of byId("recipe").querySelectorAll("button"))
    button.onclick = () => copy(button).catch(() => {});
  byId("words").onclick = () => {
    byId("sample").hidden = !byId("sample").hidden;
    byId("words").setAttribute("aria-pressed", String(!byId("sample").hidden));
  };
  byId("controls").addEventListener("focusout", () => setTimeout(() => change({})));
  reducedMotion.onchange = () => setPlaying(!reducedMotion.matches);
  setPlaying(!reducedMotion.matches);
  change({});
}

startExplorer();
