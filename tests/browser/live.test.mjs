import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  BROWSERS,
  bundle,
  distanceFrom,
  frames,
  mediaFetched,
  prefer,
  server,
  showPoster,
  site,
  visitor,
} from "./hero.mjs";
import { psnr, readPng, ROOT, run, screenshot, setViewport } from "./support.mjs";

/** @typedef {import("./hero.mjs").Page} Page */

/** @type {(name: string, ...args: (string | number)[]) => ReturnType<typeof bundle>} */
const live = (name, ...args) => bundle(name, ...args, "--live", "--duration", 0.2);

/** @type {string[]} */
const LOOKS = JSON.parse(run(["list", "--json"]).stdout).looks.map(
  (/** @type {any} */ look) => look.name,
);
const BAYER = ["--dpr", 2, "--dither", "bayer"];
const CASES = {
  ...Object.fromEntries(LOOKS.map((look) => [look, live(look, look, "--dpr", 2)])),
  "blue-noise": live(
    "blue",
    "riso",
    "--dpr",
    2,
    "--dither",
    "blue-noise",
    "--seed",
    7,
    "--time",
    1e6,
  ),
  "five inks": live("five", "riso", "--dpr", 2, "--colors", "#000,#206,#c36,#fa4,#fff"),
  halftone: live(
    "dots",
    "plasma",
    "--dpr",
    2,
    "--dither",
    "halftone",
    "--colors",
    "#000,#f80,#fff",
  ),
  recolored: live(
    "own",
    "plasma",
    "--dpr",
    2,
    "--colors",
    "#fff,#fcc,#ccf",
    "--pointer",
    "0.2,0.7",
  ),
};
const GROUNDS = ["--dpr", 2, "--colors", "#0b1020,#5b5bd6,#00d4a0", "--background", "#fff"];
// One browser is enough for these, since they add no code to any shader.
const GROUND_CASES = {
  "a background and a clear side": live("left", "ribbons", ...GROUNDS, "--clear", "left"),
  "inks on a background": live("paper", "riso", ...GROUNDS, "--clear", "center"),
  "a smooth look in inks, with a clear side": live("top", "silk", ...BAYER, "--clear", "top"),
  "one colour": live("one", "mesh", "--dpr", 2, "--colors", "#5b5bd6"),
};
const hero = live("hero", "riso");
const snippet = hero.read("hero-live.html");

/**
 * Gives the page a clock that moves only when `window.clock` is set.
 * @param {Page} page
 */
function stopClock(page) {
  return page.evaluateOnNewDocument(`{
    const request = requestAnimationFrame.bind(window);
    window.clock = 0;
    window.requestAnimationFrame = (draw) => request(() => draw(clock));
  }`);
}

/** @type {(page: Page, milliseconds: number) => Promise<import("./support.mjs").Pixels>} */
async function after(page, milliseconds) {
  await frames(page, 2);
  for (let passed = 0; passed < milliseconds; passed += 50) {
    await page.evaluate("clock += 50");
    await frames(page, 2);
  }
  return screenshot(page);
}

/** @type {(page: Page, colors: string[] | null) => Promise<unknown>} */
const setPalette = (page, colors) =>
  page.evaluate(
    `import("/hero/hero-live.js").then((m) => m.setPalette(${JSON.stringify(colors)}))`,
  );

test("the module is under 10 kB to download", () => {
  assert.ok(gzipSync(hero.read("hero-live.js")).length < 10000);
});

for (const browser of BROWSERS) {
  describe(`the live module in ${browser}`, () => {
    const visit = visitor(browser);

    /** @param {import("./hero.mjs").Visit} settings */
    async function open(markup = snippet, settings = {}) {
      const page = await visit(markup, { prepare: stopClock, ...settings });
      await page.waitForSelector("canvas");
      return page;
    }

    const cases = { ...CASES, ...(browser === "chromium" && GROUND_CASES) };
    for (const [name, made] of Object.entries(cases)) {
      test(`${name} starts on the poster's picture`, async (context) => {
        const page = await open(made.read("hero-live.html"), { dpr: 2 });
        const canvas = await after(page, 0);
        await showPoster(page);
        const poster = await screenshot(page);
        if (made.files[0].type === "image/webp") {
          const differing = canvas.data.filter((level, i) => level !== poster.data[i]).length;
          const share = differing / (3 * poster.width * poster.height);
          context.diagnostic(`${(100 * share).toFixed(2)}% of the inks differ`);
          assert.ok(share < 0.01);
        } else {
          // A smooth poster is lossy, and its grain is another draw.
          assert.ok(psnr(canvas, poster, 8) > 38);
        }
        assert.equal(mediaFetched().length, 1);
      });
    }

    test("it moves, fills a crop, and stops for the button", async () => {
      const page = await open(snippet, { width: 101, height: 61 });
      const first = await after(page, 0);
      const later = await after(page, 300);
      assert.ok(psnr(first, later) < 30);
      assert.ok(
        later.data.every((level) => level > 0),
        "no part is left black",
      );
      await page.click("button");
      const held = await after(page, 0);
      assert.equal(psnr(held, await after(page, 300)), Infinity);
    });

    test("it tracks the pixel ratio", async () => {
      const page = await open(live("ratios", "mesh").read("hero-live.html"));
      assert.equal(await page.$eval("canvas", (canvas) => canvas.width), 192);
      await setViewport(page, { width: 190, height: 108, deviceScaleFactor: 3 });
      await page.waitForSelector('canvas[width="384"]');
    });

    test("setPalette melts to any CSS colours, and back", async () => {
      const page = await open();
      await page.click("button");
      const own = await after(page, 0);
      await setPalette(page, ["00a95c", "rgb(0 169 92)"]);
      const halfway = await after(page, 150);
      assert.ok(distanceFrom(halfway, [0, 169, 92]) > 20 && psnr(halfway, own) < 25);
      assert.equal(distanceFrom(await after(page, 200), [0, 169, 92]), 0);
      await setPalette(page, null);
      assert.equal(psnr(await after(page, 350), own), Infinity);
      await assert.rejects(setPalette(page, ["reddish"]), /not a CSS colour/);
    });

    test("it eases towards the pointer", async () => {
      const page = await open(
        live("still", "riso", "--dpr", 1, "--set", "speed=0").read("hero-live.html"),
      );
      const rest = await after(page, 0);
      await page.mouse.move(60, 40);
      assert.equal(psnr(rest, await after(page, 0)), Infinity);
      const [soon, later] = [await after(page, 50), await after(page, 500)];
      assert.ok(psnr(rest, later) < psnr(rest, soon) - 2 && psnr(rest, soon) < Infinity);
    });

    test("a lost context leaves the poster, until it is restored", async () => {
      const page = await open();
      await page.evaluate(`
        window.loser = document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context");
        loser.loseContext()`);
      await page.waitForSelector("shaderpress-art:not(:has(canvas)) button[hidden]");
      const poster = await after(page, 0);
      await page.evaluate("loser.restoreContext()");
      await page.waitForSelector("canvas");
      assert.ok(psnr(poster, await after(page, 0)) > 28);
    });
  });
}

describe("the live module's fallbacks", () => {
  const visit = visitor("chromium", { args: ["--disable-3d-apis"] });

  test("without WebGL the poster stands", async () => {
    const page = await visit(snippet);
    await page.waitForSelector("shaderpress-art:not(:has(canvas)) button[hidden][aria-label]");
    assert.deepEqual(mediaFetched(), [hero.url({ role: "poster", dpr: 1 })]);
  });
});

describe("the live module on a page", () => {
  const visit = visitor("chromium");

  test("under reduced motion it draws only a change of palette, and holds still", async () => {
    const page = await visit(snippet, { prepare: prefer("reduced-motion", "reduce") });
    await frames(page);
    assert.equal(await page.$("canvas"), null);
    await page.evaluate(
      'document.querySelector(".sp-hero").shaderpress.setPalette(["#000", "#fff"], 0)',
    );
    await page.waitForSelector("canvas");
    const first = await screenshot(page);
    await frames(page, 20);
    assert.equal(psnr(first, await screenshot(page)), Infinity);
  });

  for (const look of ["riso", "silk"]) {
    test(`setPalette ends on the picture of --colors, in ${look} on a dark theme's ground`, async () => {
      const options = [look, "--dpr", 1, "--clear", "right", "--set", "speed=0"];
      const made = live(`themes-${look}`, ...options, "--dark-background", "#102");
      const prepare = prefer("color-scheme", "dark");
      const page = await visit(made.read("hero-live.html"), { prepare });
      await page.waitForSelector("canvas");
      for (const colors of [["#e4572e"], ["#ffc914", "#17bebb", "#76b041", "#e4572e", "#204"]]) {
        const file = path.join(site, "wanted.png");
        const ground = ["--background", "#102", "--colors", String(colors)];
        run(["render", ...options, ...ground, "--size", "192x108", "-o", file]);
        await page.evaluate(
          `document.querySelector(".sp-hero").shaderpress.setPalette(${JSON.stringify(colors)}, 0)`,
        );
        await frames(page);
        assert.ok(psnr(await screenshot(page), readPng(file), 4) > 38);
      }
    });
  }

  test("off screen it asks for no frames", async () => {
    const page = await visit(`${snippet}<div style="height: 300vh"></div>`);
    await page.waitForSelector("canvas");
    await page.evaluate(() => scrollTo(0, 1e4));
    await frames(page);
    await page.evaluate(
      "window.draws = 0; WebGLRenderingContext.prototype.drawArrays = () => draws++",
    );
    await frames(page);
    assert.equal(await page.evaluate("draws"), 0);
    await page.evaluate(() => scrollTo(0, 0));
    await page.waitForFunction("draws > 0");
  });

  const manual = fs.readFileSync(path.join(ROOT, "docs/bundle.md"), "utf8");
  const example = /```html\n(<ul id="features">[^`]*)```/.exec(manual)?.[1] ?? "";

  test("the manual's hover list leaves the button free, and loads the module once", async () => {
    const features = Array(6).fill({ title: "A title", description: "Text.", colors: ["red"] });
    fs.writeFileSync(path.join(site, "features.json"), JSON.stringify(features));
    const page = await visit(snippet + example, { width: 900, height: 600 });
    await page.waitForSelector("canvas");
    await page.hover("li:nth-child(4)");
    await frames(page, 30);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 900);
    await page.click("button");
    await page.waitForSelector(".sp-paused");
    assert.equal(server.requests.filter((name) => name.endsWith("hero-live.js")).length, 1);
  });

  test("the manual's hover list works", async () => {
    const features = [
      { title: "Café & <Bar>", description: "Text.", colors: ["#123", "112233"] },
      { title: "Second", description: "More.", colors: ["IVORY", "hsl(60, 100%, 97.06%)"] },
    ];
    fs.writeFileSync(path.join(site, "features.json"), JSON.stringify(features));
    const page = await visit(snippet + example, { height: 400 });
    await page.waitForSelector("li:nth-child(2)");
    assert.match(await page.$eval("li", (item) => item.innerText), /Café & <Bar>/);
    for (const [place, rgb] of [
      [0x11, 0x22, 0x33],
      [255, 255, 240],
    ].entries()) {
      await page.hover(`li:nth-child(${place + 1})`);
      await page.waitForSelector("canvas");
      await frames(page, 40);
      const { data, ...size } = await screenshot(page);
      assert.equal(distanceFrom({ ...size, data: data.subarray(0, 192 * 4 * 108) }, rgb), 0);
    }
  });
});
