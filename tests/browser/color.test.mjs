// Colours mean what they mean in Chromium, and the contact sheet shows them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { ROOT, launch, run, scratch, serve } from "./support.mjs";

const folder = scratch();
const browser = await launch();
after(() => browser.close());

/**
 * Renders a batch of tiny pictures, and returns its report's items.
 * @param {{name?: string, colors: string[]}[]} palettes
 * @param {string[]} options
 * @returns {{colors: string[]}[]}
 */
function batch(palettes, options) {
  const file = path.join(folder, "palettes.json");
  fs.writeFileSync(file, JSON.stringify(palettes));
  const args = ["batch", "riso", "--palettes", file, "--size", "32x18", "--json", ...options];
  return JSON.parse(run(args).stdout).items;
}

/** Every keyword, and a seeded spread of each function that reaches past its ranges. */
function samples() {
  let state = 1;
  const upTo = (/** @type {number} */ most) => {
    state = (state * 48271) % 2147483647;
    return Number(((most * state) / 2147483647).toFixed(3));
  };
  const names = fs.readFileSync(path.join(ROOT, "src/color/names.c"), "utf8");
  const colors = [...names.matchAll(/"(\w+)", 0x/g)].map((match) => match[1]);
  assert.equal(colors.length, 148);
  for (let i = 0; i < 100; i++) {
    colors.push(
      `rgb(${upTo(300)} ${upTo(110)}% ${upTo(255) - 20})`,
      `HSL(${upTo(900) - 300}, ${upTo(110)}%, ${upTo(100)}%)`,
      `hsl(${upTo(1)}turn ${upTo(100)} ${upTo(100)})`,
      `hwb(${upTo(7)}rad ${upTo(70)}% ${upTo(70)}%)`,
      `oklch(${upTo(1)} ${upTo(0.35)} ${upTo(360)})`,
      `OKLCH(${upTo(100)}% ${upTo(40)}% ${upTo(400)}grad)`,
      `oklab(${upTo(1)} ${upTo(100) - 50}% ${upTo(0.4) - 0.2})`,
    );
  }
  return colors;
}

test("every notation gives the colour that Chromium paints", async (t) => {
  const colors = samples();
  const palettes = Array.from({ length: colors.length / 16 }, (_, i) => ({
    colors: colors.slice(i * 16, i * 16 + 16),
  }));
  const ours = batch(palettes, ["-o", `${folder}/{index}.png`]).flatMap((item) => item.colors);
  const page = await browser.newPage();
  const painted = await page.evaluate((styles) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) throw new Error("no canvas");
    return styles.map((style) => {
      canvas.fillStyle = style;
      canvas.fillRect(0, 0, 1, 1);
      return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });
  }, colors);
  const errors = painted.map((rgb, i) => {
    const bytes = Buffer.from(ours[i].slice(1), "hex");
    const error = Math.max(...rgb.map((value, channel) => Math.abs(value - bytes[channel])));
    // Chromium converts in single precision, which can tip a rounding.
    assert.ok(error <= (colors[i].includes("(") ? 1 : 0), `${colors[i]}: ${ours[i]}, not ${rgb}`);
    return error;
  });
  t.diagnostic(`${errors.filter((error) => error === 0).length} of ${errors.length} are exact`);
});

test("a contact sheet shows each picture, with names kept as text", async () => {
  const names = ['<img src=x onerror="document.title=1"> & "Co"', "夜の海"];
  const palettes = names.map((name) => ({ name, colors: ["navy", "#ff48b0"] }));
  batch(palettes, ["-o", `${folder}/art #1?/{name}.png`, "--sheet", `${folder}/in/sheet.html`]);
  const page = await browser.newPage();
  await page.goto(`${(await serve(folder)).url}/in/sheet.html`);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  const shown = await page.$$eval("figure", (figures) =>
    figures.map((figure) => ({
      name: figure.querySelector("bdi")?.textContent,
      widths: [...figure.querySelectorAll("img")].map((image) => image.naturalWidth),
      swatches: [...figure.querySelectorAll("span")].map((span) => span.style.backgroundColor),
    })),
  );
  const swatches = ["rgb(0, 0, 128)", "rgb(255, 72, 176)"];
  assert.deepEqual(
    shown,
    names.map((name) => ({ name, widths: [32], swatches })),
  );
});
