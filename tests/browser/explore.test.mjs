import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { PNG } from "pngjs";
import { launch, PROGRAM, psnr, readPng, run, scratch } from "./support.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const folder = scratch();
/** @param {string} name */
const here = (name) => path.join(folder, name);
const browser = await launch();
after(() => browser.close());

/**
 * Opens a new page from disk. It must throw nothing, and ask for no other file.
 * @param {import("node:test").TestContext} context
 * @param {(string | number)[]} args
 * @param {Partial<{motion: string, width: number, height: number, script: string, within: typeof browser}>} settings
 */
async function open(context, args, settings = {}) {
  const { motion = "reduce", width = 1000, height = 300, script = "", within = browser } = settings;
  run(["explore", "--size", "256x144", ...args, "-o", here("explore.html")]);
  const page = await within.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (sent) => /^(data|blob):|explore\.html$/.test(sent.url()) || faults.push(sent.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport({ width, height });
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: motion }]);
  await page.evaluateOnNewDocument(script);
  await page.goto(pathToFileURL(here("explore.html")).href);
  // Thumbnails are slow to draw without a GPU, so only the narrow page has them.
  if (width > 400) await page.addStyleTag({ content: "#strip, #gallery { display: none }" });
  return page;
}

/** @type {(page: Page, id: string) => Promise<string>} */
const textOf = (page, id) => page.$eval(`#${id}`, (element) => element.textContent ?? "");

/** @param {Page} page */
async function pictureOf(page, selector = "#stage canvas") {
  await page.waitForSelector(`${selector}[data-drawn="current"]`);
  const address = await page.$eval(selector, (canvas) =>
    /** @type {HTMLCanvasElement} */ (canvas).toDataURL(),
  );
  return PNG.sync.read(Buffer.from(address.split(",")[1], "base64"));
}

/**
 * Works the controls: each selector gets its value, or a click for `true`.
 * @type {(page: Page, values: Record<string, string | number | true>) => Promise<void>}
 */
const work = (page, values) =>
  page.evaluate((values) => {
    for (const [selector, value] of Object.entries(values)) {
      const control = /** @type {HTMLInputElement} */ (document.querySelector(selector));
      if (value === true) control.click();
      else Object.assign(control, { value }).dispatchEvent(new Event("input"));
    }
  }, values);

/**
 * Runs the page's command in a shell, for a still, and compares that with the canvas.
 * @param {Page} page
 */
async function assertReproduced(page) {
  const command = await textOf(page, "command");
  const still = command.replace(/^shaderpress/, '"$0"').replace("-o hero.mp4", "-q");
  execFileSync("sh", ["-c", still, PROGRAM], { cwd: folder });
  const [canvas, poster] = [await pictureOf(page), readPng(here("poster.png"))];
  // Grain is another draw, so blocks are compared.
  const closeness = psnr(canvas, poster, 8);
  assert.ok(closeness > 40, `${closeness} dB for ${command}`);
  const [shown, written] = [canvas, poster].map(({ data }) => new Set(new Uint32Array(data.buffer)));
  if (written.size <= 16) assert.deepEqual(shown, written, `the inks of ${command}`);
  return poster;
}

describe("the explorer", () => {
  test("its command makes the canvas's picture, whatever is changed", async (context) => {
    const page = await open(context, ["--colors", "#0b1020,#5b5bd6,#00d4a0"]);
    const sixteen = Array.from({ length: 16 }, (_, i) => `hsl(${i * 20}, 70%, ${10 + i * 5}%)`);
    /** @type {Parameters<typeof work>[1][]} */
    const steps = [
      {},
      { "#set-ribbons": 7, "#set-speed": 2, "#seed": 4000000000, '[value="center"]': true },
      { "#colors": "tomato" },
      { '[value="#ffffff"]': true, "#screen": "halftone", "#cell": 6 },
      { "#colors": "#ffc914" },
      { '[value="riso"]': true, "#screen": "", "#cell": 0, "#set-octaves": 2, "#palette": "ember" },
      { "#colors": sixteen.join(), "#screen": "blue-noise", '[value="bottom"]': true },
      { '[value="riso-card"]': true, "#screen": "", "#palette": "", '#grounds [value=""]': true },
      { '[value="plasma"]': true, '#clear [value="none"]': true, "#remove": true, "#add": true },
      { "#set-ramp": true, "#set-octaves": 3, "#swatches input": "#301040" },
      { "#reset": true, "#screen": "bayer4", "#cell": 3 },
    ];
    const commands = new Set();
    for (const step of steps) {
      await work(page, step);
      await assertReproduced(page);
      commands.add(await textOf(page, "command"));
    }
    assert.equal(commands.size, steps.length);
  });

  test("it starts on a preset's picture, and its own preset and asset make that too", async (context) => {
    const description = "</script><script>throw 1</script>";
    const set = { cell: 5, contrast: 2 };
    const preset = { extends: "riso-card", description, set, time: 900, speed: 30, size: "128x72" };
    const given = here("it's $(mine) <b>.json");
    fs.writeFileSync(given, JSON.stringify(preset));
    const options = ["--dpr", 1.5, "--colors", "teal", "--background", "ivory", "--seed", 9];
    const page = await open(context, [given, ...options]);
    const poster = await assertReproduced(page);

    const { bundle, output, ...asset } = JSON.parse(await textOf(page, "asset"));
    assert.equal(output, "public/hero");
    const assets = [{ render: bundle, output: "built.png", ...asset }];
    fs.writeFileSync(here("shaderpress.json"), JSON.stringify({ version: 1, assets }));
    run(["build", here("shaderpress.json")]);
    assert.equal(psnr(readPng(here("built.png")), poster), Infinity);
    fs.writeFileSync(here("look.json"), await textOf(page, "preset"));
    const runs = [[here("look.json")], [given, "--size", "256x144", ...options]];
    for (const args of runs) {
      run(["render", ...args, "-o", here("again.png")]);
      assert.equal(psnr(readPng(here("again.png")), poster), Infinity);
    }

    const command = await textOf(page, "command");
    await work(page, { "#colors": "red <img src=x>;$(id)" });
    assert.equal(await textOf(page, "colors-error"), '"<img" is not a CSS colour.');
    assert.equal(await textOf(page, "command"), command);
  });

  test("it plays the loop that the command writes", async (context) => {
    const script = `{
      const request = requestAnimationFrame.bind(window);
      window.clock = 1;
      window.requestAnimationFrame = (draw) => request(() => draw(clock));
    }`;
    const options = ["riso", "--duration", 3, "--set", "speed=1"];
    const page = await open(context, options, { motion: "no-preference", script });
    run(["render", ...options, "--size", "256x144", "--fps", 1, "--loop", "auto", "-o", here("%d.png")]);
    await page.waitForSelector('#stage [data-drawn="current"]');
    const snapshot = 'document.querySelector("#stage canvas").toDataURL()';
    for (const second of [2, 4]) {
      const earlier = await page.evaluate(`clock = ${second * 1000 + 1}; ${snapshot}`);
      await page.waitForFunction(`${snapshot} !== "${earlier}"`);
      assert.ok(psnr(await pictureOf(page), readPng(here(`${second % 3}.png`)), 8) > 40);
    }
    await work(page, { "#play": true });
    await assertReproduced(page);
  });

  test("at phone width, the keyboard chooses from every look, which one worker draws", async (context) => {
    const page = await open(context, ["--seed", "7,20"], { width: 360, height: 700 });
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    const { looks } = JSON.parse(run(["list", "--json"]).stdout);
    assert.equal((await page.$$(".tile")).length, looks.length * 4);
    await page.focus("#more");
    for (const key of /** @type {const} */ (["Enter", "Tab", "Tab", "Enter"]))
      await page.keyboard.press(key);
    assert.match(await textOf(page, "command"), /render aurora .*--seed 24 /);
    const { data } = await pictureOf(page, '.tile[aria-pressed="true"] canvas');
    assert.ok(new Set(data).size > 100, "the tile has a picture");
    await assertReproduced(page);
    assert.equal(page.workers().length, 1);
    const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate(`${axe.source}; axe.run()`));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });

  test("without WebGL it says so, and still writes commands", async (context) => {
    const plain = await launch("chromium", { args: ["--disable-3d-apis"] });
    const page = await open(context, [], { within: plain });
    context.after(() => plain.close());
    await page.waitForSelector("#apology", { visible: true });
    assert.match(await page.$eval("main", (main) => main.innerText), /not drawing WebGL/);
    await work(page, { '[value="silk"]': true, "#set-zoom": 2 });
    assert.match(await textOf(page, "command"), /render silk .*--set zoom=2 /);
  });
});
