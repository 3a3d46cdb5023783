import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { BROWSERS, frames, playUntilWrap, site, visitor } from "./hero.mjs";
import { psnr, readPng, run, screenshot } from "./support.mjs";

const LOOKS = ["riso", "plasma"];
for (const look of LOOKS) {
  const outputs = ["mp4", "webm", "png"].flatMap((type) => [
    "-o",
    path.join(site, `${look}.${type}`),
  ]);
  run(["render", look, ...outputs, "--size", "192x108", "--dpr", 2, "--duration", 1]);
}

// Strong colours and riso's own inks, side by side: as a shader's pixels, and as inks.
const SWATCHES = ["ffe800", "00d4a0", "0078bf", "0000ff", "ff0000", "1b1f3b", "ff48b0", "f7f1e3"];
const levels = SWATCHES.map((hex) => [...Buffer.from(hex, "hex")]);
const stripes = (/** @type {string} */ color) =>
  `void mainImage(out vec4 c, vec2 p) { int i = int(p.x) / 32; c = vec4(${color}, 1); }`;
const SOURCES = {
  pixels: [stripes(`vec3[](${levels.map((rgb) => `vec3(${rgb})`)})[i] / 255.`)],
  inks: [stripes("vec3(i) / 7."), "--dither", "bayer4", "--match", "tone", "--colors", SWATCHES.join()],
};
/** @type {string[]} */
const swatchVideos = [];
for (const [kind, [shader, ...options]] of Object.entries(SOURCES)) {
  const file = path.join(site, `${kind}.glsl`);
  fs.writeFileSync(file, shader);
  for (const [codec, type] of [
    ["h264", "mp4"],
    ["vp9", "webm"],
    ["av1", "webm"],
  ]) {
    const name = `${kind}-${codec}.${type}`;
    const job = ["--size", "256x64", "--duration", 0.2, "--codec", codec];
    run(["render", file, ...options, ...job, "-o", path.join(site, name)]);
    swatchVideos.push(name);
  }
}

for (const browser of BROWSERS) {
  describe(`render's videos in ${browser}`, () => {
    const visit = visitor(browser);
    for (const name of swatchVideos) {
      test(`${name} keeps each colour within 3`, async (t) => {
        const page = await visit(`<video src="/${name}" preload="auto">`, { width: 256 });
        await page.waitForFunction(() => Number(document.querySelector("video")?.readyState) > 2);
        await frames(page, 10);
        const { data, width } = await screenshot(page);
        const errors = levels.map((rgb, i) =>
          Math.max(...rgb.map((level, c) => Math.abs(data[4 * (32 * width + 32 * i + 16) + c] - level))),
        );
        t.diagnostic(`off by ${errors}`);
        assert.ok(Math.max(...errors) <= 3, `off by ${errors}`);
      });
    }
    for (const look of LOOKS) {
      for (const type of ["mp4", "webm"]) {
        test(`${look}.${type} starts on the poster, plays and wraps`, async () => {
          const video = `<video src="/${look}.${type}" preload="auto" width="192" height="108">`;
          const page = await visit(video, { dpr: 2 });
          await page.waitForFunction(() => Number(document.querySelector("video")?.readyState) > 2);
          await frames(page, 10);
          // Blocks of two cells, since browsers enlarge chroma in different ways.
          const match = psnr(await screenshot(page), readPng(path.join(site, `${look}.png`)), 8);
          assert.ok(match > 36, `${match} dB`);
          assert.equal(
            await page.evaluate(playUntilWrap, `/${look}.${type}`, `video/${type}`),
            384,
          );
        });
      }
    }
  });
}
