// Heroes whose loop is a stream of cells.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import {
  bundle,
  canvasShows,
  ENGINES,
  frames,
  mediaFetched,
  prefer,
  press,
  server,
  showPoster,
  site,
  visitor,
} from "./hero.mjs";
import { PROGRAM, psnr, screenshot } from "./support.mjs";

/** @typedef {import("./hero.mjs").Page} Page */

const DARK_INKS = "#000,#134,#6ac";
const riso = bundle("riso", "riso", "--dark-colors", DARK_INKS, "--portrait", "96x160");
const classed = bundle(
  "classed",
  "riso",
  "--dark-colors",
  DARK_INKS,
  "--dark-selector",
  "[data-x='a b']",
);
const BELOW = '<div style="height: 300vh"></div>';

const shader = path.join(site, "noise.glsl");
fs.writeFileSync(
  shader,
  "void mainImage(out vec4 c, vec2 p) { c = vec4(fract(p.x * p.y * iTime)); }",
);
const SOURCES = [
  ["riso", "--melt", "dusk,ember", "--size", "191x107"],
  [
    "riso",
    "--dither",
    "blue-noise",
    "--colors",
    "#000,#206,#c36,#fa4,#fff",
    "--set",
    "speed=0.001",
  ],
  ["plasma", "--dither", "bayer8", "--colors", "navy,gold", "--set", "cell=1"],
  [shader, "--dither", "bayer2", "--match", "tone", "--palette", "zine", "--loop", "none"],
].map((args, i) => ({ args, snippet: bundle(`source${i}`, ...args, "--dpr", 1).snippet }));

/**
 * The frames that `render` gives, as RGBA.
 * @param {(string | number)[]} args
 */
function rendered(...args) {
  const usual = "--size 192x108 --duration 2 --fps 10 -q -o - --format rgba".split(" ");
  const bytes = execFileSync(PROGRAM, ["render", ...usual, ...args.map(String)], {
    maxBuffer: 1e8,
  });
  const length = bytes.length / 20;
  return Array.from({ length: 20 }, (_, i) => bytes.subarray(i * length, (i + 1) * length));
}

/** @param {Uint8Array} bytes */
const hash = (bytes) => bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);

/** Lets the loop move on by one frame at a time, up to `last`, and notes what it draws. */
const stepper = (last = 0) => `<script>
  const request = requestAnimationFrame.bind(window);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  var drawn = [], last = ${last};
  window.requestAnimationFrame = (tick) =>
    request(() => tick(tick.name === "tick" && (steps += steps < last) * 100));
  var steps = -1;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
    const sum = (${hash})(image.data);
    drawn[Math.max(steps, 0)] = sum;
    putImageData.call(this, image, ...place);
  };
</script>`;

/** @type {(page: Page, frame: number) => Promise<unknown>} */
async function stepTo(page, frame) {
  await page.evaluate(`last = ${frame}`);
  await page.waitForFunction(`drawn.length > ${frame}`, { polling: 20 });
  return frames(page, 2);
}

/** @type {(page: Page, frame: Uint8Array) => Promise<void>} */
async function assertShows(page, frame) {
  const seen = await screenshot(page);
  assert.equal(psnr(seen, { ...seen, data: frame }), Infinity);
}

/**
 * How many places, modulo `side`, have a column that differs from the one before, and a row.
 * @param {import("./support.mjs").Pixels} pixels
 * @param {number} side
 */
function edgePhases({ width, height, data }, side) {
  const [across, down] = [new Set(), new Set()];
  /** @type {(x: number, y: number) => number} */
  const red = (x, y) => data[(y * width + x) * 4];
  // The last pixels of a window at a fractional ratio are only partly the page's.
  for (let y = 1; y < height - 2; y++) {
    for (let x = 1; x < width - 2; x++) {
      if (red(x, y) !== red(x - 1, y)) across.add(x % side);
      if (red(x, y) !== red(x, y - 1)) down.add(y % side);
    }
  }
  return [across.size, down.size];
}

/** @param {Page} page */
async function isMoving(page) {
  const picture = 'document.querySelector("canvas").toDataURL()';
  await frames(page);
  const before = await page.evaluate(picture);
  await frames(page, 15);
  return before !== (await page.evaluate(picture));
}

for (const engine of ENGINES) {
  describe(`an ink hero in ${engine}`, () => {
    const visit = visitor(engine);

    for (const dpr of [1, 2]) {
      test(`at DPR ${dpr}, the poster and the loop are render's pixels exactly`, async () => {
        const wanted = rendered("riso", "--dpr", dpr);
        const page = await visit(stepper() + riso.snippet, { dpr });
        for (const frame of [0, 7, 20]) {
          await stepTo(page, frame);
          await assertShows(page, wanted[frame % 20]);
        }
        await showPoster(page);
        await assertShows(page, wanted[0]);
        assert.deepEqual(
          mediaFetched(),
          ["stream", "poster"].map((role) => riso.url({ role })),
        );
      });
    }

    for (const { args, snippet } of engine === "chromium" ? SOURCES : SOURCES.slice(0, 1)) {
      test(`every frame of ${args.slice(1).join(" ")} is exact, through two wraps`, async () => {
        const page = await visit(stepper() + snippet);
        await stepTo(page, 41);
        const wanted = rendered(...args, "--cell-pixels").map(hash);
        assert.deepEqual(await page.evaluate("drawn"), [
          ...wanted,
          ...wanted,
          ...wanted.slice(0, 2),
        ]);
      });
    }

    const scales = [
      [151, 1, 2],
      [255, 1, 3],
      [255, 2, 6],
    ];
    // The others would have to be started again for each ratio.
    if (engine === "chromium") scales.push([151, 1.25, 3], [151, 3, 6]);
    for (const [width, dpr, side] of scales) {
      test(`${width} px wide at DPR ${dpr}, every dot is ${side} whole pixels`, async () => {
        const page = await visit(stepper() + riso.snippet, { width, height: 108, dpr });
        await stepTo(page, 0);
        const canvas = await screenshot(page);
        assert.deepEqual(edgePhases(canvas, side), [1, 1]);
        await showPoster(page);
        assert.equal(psnr(canvas, await screenshot(page)), Infinity);
      });
    }

    test("a selector changes the inks at the same frame, with the same file", async () => {
      const page = await visit(stepper() + classed.snippet);
      await stepTo(page, 12);
      await press(page);
      await page.evaluate(() => void (document.documentElement.dataset.x = "a b"));
      await frames(page);
      await assertShows(page, rendered("riso", "--colors", DARK_INKS)[12]);
      assert.equal(server.requests.filter((name) => name.includes("/loop")).length, 1);
    });

    test("it waits below the fold, and pauses off screen", async () => {
      const page = await visit(BELOW + riso.snippet);
      await frames(page);
      assert.deepEqual(mediaFetched(), [riso.url({ role: "poster" })]);
      await page.evaluate(() => scrollTo(0, 1e4));
      await canvasShows(page);
      assert.ok(await isMoving(page));
      await page.evaluate(() => scrollTo(0, 0));
      assert.ok(!(await isMoving(page)));
    });

    test("the preview plays from the disk", async () => {
      const page = await visit("<p>");
      await page.goto(`file://${fs.realpathSync(path.join(site, "riso/index.html"))}`);
      await canvasShows(page);
    });
  });
}

describe("an ink hero and a visitor's settings in chromium", () => {
  const visit = visitor("chromium");

  test("a phone gets the portrait cut", async () => {
    await canvasShows(await visit(riso.snippet, { width: 390, height: 844, dpr: 3 }));
    const wanted = ["stream", "poster"].map((role) => riso.url({ role, cut: "portrait" }));
    assert.deepEqual(mediaFetched(), wanted);
  });

  test("a dark system fetches the dark poster alone, and the same stream", async () => {
    await canvasShows(await visit(riso.snippet, { prepare: prefer("color-scheme", "dark") }));
    const poster = riso.url({ role: "poster", theme: "dark" });
    assert.deepEqual(mediaFetched(), [riso.url({ role: "stream" }), poster]);
  });

  test("the preview of a --dark-selector bundle shows both themes", async () => {
    const page = await visit("/classed/index.html", { width: 600, height: 600 });
    await page.waitForFunction('document.querySelectorAll("canvas").length === 2');
    assert.ok(mediaFetched().includes(classed.url({ role: "poster", theme: "dark" })));
  });

  test("reduced motion fetches no loop, and is followed when it changes", async () => {
    const page = await visit(riso.snippet, { prepare: prefer("reduced-motion", "reduce") });
    await frames(page);
    assert.deepEqual(mediaFetched(), [riso.url({ role: "poster" })]);
    await prefer("reduced-motion", "no-preference")(page);
    await canvasShows(page);
    await prefer("reduced-motion", "reduce")(page);
    await page.waitForSelector("shaderpress-art:not(:has(canvas)) button[hidden]");
  });

  test("without JavaScript the poster stands", async () => {
    const page = await visit(riso.snippet, { prepare: (each) => each.setJavaScriptEnabled(false) });
    await assertShows(page, rendered("riso")[0]);
    assert.deepEqual(mediaFetched(), [riso.url({ role: "poster" })]);
  });

  test("a stream that is cut short leaves the poster, and is tried again", async () => {
    const whole = fs.readFileSync(path.join(site, riso.url({ role: "stream" })));
    let failures = 0;
    server.intercept = (url, response) =>
      url.pathname.endsWith(".bin") && failures++ < 1 && response.end(whole.subarray(0, 500));
    await canvasShows(await visit(riso.snippet));
    assert.equal(failures, 2);
  });

  test("the keyboard pauses it, and scrolling does not undo that", async () => {
    const page = await visit(riso.snippet + BELOW);
    await canvasShows(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    for (const top of [1e4, 0]) {
      await page.evaluate((y) => scrollTo(0, y), top);
      await frames(page);
    }
    assert.ok(!(await isMoving(page)));
    const found = (await page.accessibility.snapshot())?.children;
    assert.deepEqual(
      found?.map(({ role, name }) => [role, name]),
      [["button", "Play animation"]],
    );
    await page.keyboard.press(" ");
    assert.ok(await isMoving(page));
  });

  test("nothing shifts, even at a pixel ratio that only the script knows", async () => {
    const page = await visit(`${riso.snippet}<p>After</p>`, { height: 180, dpr: 1.1 });
    await canvasShows(page);
    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().length;
    });
    assert.equal(shifts, 0);
  });
});
