// Imports pages, and compares the presets with screenshots at a size and a time of the test's own.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { ROOT, launch, psnr, readPng, run, scratch, screenshot, setViewport } from "./support.mjs";

const PAGES = path.join(ROOT, "tests/browser/pages");
const SIZE = { width: 440, height: 200 };
const folder = scratch();
const browser = await launch("chromium", { args: ["--allow-file-access-from-files"] });
after(() => browser.close());

/** A clock that moves only when the test says so. */
function stopClock() {
  let now = 0;
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  let lastId = 0;
  const paint = requestAnimationFrame.bind(window);
  performance.now = () => now;
  Object.assign(window, {
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) =>
      waiting.set(++lastId, callback) && lastId,
    cancelAnimationFrame: (/** @type {number} */ id) => waiting.delete(id),
    async runUntil(/** @type {number} */ last) {
      for (let frame = 0; frame <= last; frame++) {
        // Showing a frame is what empties the canvas.
        if (frame === 0 || frame === last) await new Promise((done) => paint(() => paint(done)));
        now = (frame * 1000) / 60;
        for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
      }
    },
  });
}

/**
 * Imports a page, requires that the preset matches it, and returns the preset's path.
 * @param {string} name
 * @param {number} time
 */
async function importAndCompare(name, time) {
  const file = path.join(PAGES, `${name}.html`);
  const preset = path.join(folder, name, "look.json");
  const report = JSON.parse(run(["import", file, "-o", preset, "--json"]).stdout);
  assert.ok(report.match.db > 35, `reported ${report.match.db} dB`);
  assert.deepEqual(
    report.files.map((/** @type {string} */ f) => path.basename(f)).sort(),
    fs.readdirSync(path.dirname(preset)).sort(),
  );

  const page = await browser.newPage();
  await setViewport(page, SIZE);
  await page.evaluateOnNewDocument(stopClock);
  await page.goto(pathToFileURL(file).href);
  await page.evaluate(`runUntil(${time * 60})`);
  const match = psnr(render(preset, "--time", time), await screenshot(page), 4);
  await page.close();
  assert.ok(match > 35, `${match} dB`);
  return preset;
}

/** @param {string} preset @param {(string | number)[]} options */
function render(preset, ...options) {
  const still = path.join(folder, "still.png");
  run(["render", preset, "-o", still, "--size", `${SIZE.width}x${SIZE.height}`, ...options]);
  return readPng(still);
}

/** @param {string} page @param {string[]} options */
function refusal(page, status = 2, ...options) {
  const out = path.join(folder, "refused");
  const { stderr } = run(["import", page, "-o", path.join(out, "look.json"), ...options], status);
  assert.ok(!fs.existsSync(out));
  return stderr;
}

/** @param {string} html */
function pageOf(html) {
  fs.writeFileSync(path.join(folder, "page.html"), html);
  return path.join(folder, "page.html");
}

test("values that JavaScript works out become formulas", async () => {
  const preset = JSON.parse(fs.readFileSync(await importAndCompare("formulas", 2.75), "utf8"));
  assert.deepEqual(preset.set.size, ["$WIDTH", "$HEIGHT"]);
  assert.equal(preset.set.clocks[0], "1.2 * $TIME + 0.02");
  assert.equal(preset.set.bars, "min(floor($WIDTH / $DPR / 80), 12)");
  assert.equal(preset.passes[0].set.tint, "#ff3399");
  assert.equal(preset.background, "#204060");
});

test("buffers, feedback, layers and a texture become passes", async () => {
  const { passes } = JSON.parse(fs.readFileSync(await importAndCompare("trails", 0.75), "utf8"));
  assert.equal(passes[0].width, "round($WIDTH / $DPR / 3)");
});

test("a three.js plane follows its camera, and keeps its colour's hex", async () => {
  const preset = await importAndCompare("three", 0.5);
  assert.match(run(["show", preset]).stdout, /uColor +#ff8040/);
});

test("a Paper shader matches, and takes --colors", async () => {
  const { data } = render(await importAndCompare("paper", 0.25), "--colors", "#00ff00,#008000");
  assert.ok(data.every((level, i) => (i % 2 ? level > 100 : level === 0)));
});

test("what a preset cannot show is refused by name", () => {
  assert.match(
    refusal(path.join(PAGES, "bounce.html")),
    /simulation in JavaScript: the uniform spot/,
  );
  const solid = fs
    .readFileSync(path.join(PAGES, "three.html"), "utf8")
    .replace("location.hash", "true")
    .replace("../node_modules", path.join(PAGES, "../node_modules"));
  assert.match(refusal(pageOf(solid)), /3D scene/);
  assert.match(
    refusal(
      pageOf("<canvas id=c></canvas><script>c.getContext('2d').fillRect(0, 0, 9, 9)</script>"),
    ),
    /2D canvas/,
  );
});

test("a page that never ends is stopped, with no process left", () => {
  const tmp = scratch();
  const before = process.env.TMPDIR;
  process.env.TMPDIR = tmp;
  assert.match(
    refusal(pageOf("<script>for (;;);</script>"), 1, "--time-limit", "2"),
    /time limit of 2 s/,
  );
  if (before === undefined) delete process.env.TMPDIR;
  else process.env.TMPDIR = before;
  assert.deepEqual(fs.readdirSync(tmp), []);
  assert.equal(spawnSync("pgrep", ["-f", tmp], { encoding: "utf8" }).stdout, "");
});

test("a page reads its own site's images, and no others", () => {
  const top = scratch();
  const image = "<svg xmlns='http://www.w3.org/2000/svg'/>";
  fs.mkdirSync(path.join(top, "site/pages"), { recursive: true });
  fs.writeFileSync(path.join(top, "site/package.json"), "{}");
  fs.writeFileSync(path.join(top, "site/logo.svg"), image);
  fs.writeFileSync(path.join(top, "private.svg"), image);
  // The page answers by drawing on a 2D canvas, which is refused by name.
  const script = `
    const statuses = ["../logo.svg", "../../private.svg"].map((address) => {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      request.send();
      return request.status;
    });
    if (statuses.join() === "200,404") c.getContext("2d").fillRect(0, 0, 9, 9);`;
  const page = path.join(top, "site/pages/index.html");
  fs.writeFileSync(page, `<canvas id=c></canvas><script>${script}</script>`);
  assert.match(refusal(page), /2D canvas/);
});
