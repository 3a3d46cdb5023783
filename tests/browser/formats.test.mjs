// Chromium shows every format as the PNG looks.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { launch, psnr, readPng, run, scratch, screenshot, serve } from "./support.mjs";

const [WIDTH, HEIGHT] = [192, 108];
const folder = scratch();
const { url } = await serve(folder);
const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();
await page.setViewport({ width: WIDTH, height: HEIGHT });
await page.goto(url);

let count = 0;

/**
 * Renders a new file, and returns its name.
 * @param {string} extension
 * @param {(string | number)[]} options
 */
function render(extension, options) {
  const name = `${count++}.${extension}`;
  run(["render", ...options, "--size", `${WIDTH}x${HEIGHT}`, "-o", path.join(folder, name)]);
  return name;
}

/**
 * A screenshot of an image, or of a video's first frame, over blue.
 * @param {string} name
 */
async function show(name) {
  await page.evaluate(async (source) => {
    document.body.style.cssText = "margin: 0; overflow: hidden; background: #0000ff";
    const element = document.createElement(/\.(mp4|webm)$/.test(source) ? "video" : "img");
    document.body.replaceChildren(element);
    element.src = source;
    if (element instanceof HTMLImageElement) return element.decode();
    await new Promise((resolve, reject) => {
      element.requestVideoFrameCallback(resolve);
      element.onerror = () => reject(new Error(element.error?.message));
    });
  }, name);
  return screenshot(page);
}

const ONE_FRAME = ["--duration", 1, "--fps", 1];
const LOOP = ["--duration", 0.4];
/** @type {Record<string, [string, (string | number)[]]>} */
const FORMATS = {
  PNG: ["png", []],
  WebP: ["webp", []],
  AVIF: ["avif", []],
  JPEG: ["jpg", []],
  "animated WebP": ["webp", ONE_FRAME],
  GIF: ["gif", ONE_FRAME],
  "H.264": ["mp4", LOOP],
  "AV1 in MP4": ["mp4", [...LOOP, "--codec", "av1"]],
  VP9: ["webm", LOOP],
  "AV1 in WebM": ["webm", [...LOOP, "--codec", "av1"]],
};

for (const [title, [extension, options]] of Object.entries(FORMATS)) {
  test(`${title} shows the picture`, async () => {
    for (const look of [["riso", "--set", "cell=4"], ["plasma"]]) {
      const truth = readPng(path.join(folder, render("png", look)));
      const found = psnr(await show(render(extension, [...look, ...options])), truth, 12);
      assert.ok(found > 39, `${look[0]}: ${found} dB`);
    }
  });

  test(`${title} keeps a flat colour within 3`, async () => {
    for (const hex of ["ff48b0", "ffe800", "0078bf", "1b1f3b"]) {
      const looks = [["riso", "--colors", `${hex},${hex}`]];
      looks.push(["mesh", ...looks[0].slice(1), "--set", "grain=0"]);
      for (const look of looks) {
        const { data } = await show(render(extension, [...look, ...options]));
        const centre = 4 * ((HEIGHT / 2) * WIDTH + WIDTH / 2);
        const errors = [...Buffer.from(hex, "hex")].map((level, c) => data[centre + c] - level);
        assert.ok(Math.max(...errors.map(Math.abs)) <= 3, `${look[0]} in ${hex}: off by ${errors}`);
      }
    }
  });
}

for (const title of ["WebP", "animated WebP", "VP9"]) {
  test(`${title} lets the page show through, with no fringe`, async () => {
    const look = ["riso", "--set", "cell=4", "--alpha", "--colors", "transparent,#f7f1e3"];
    const [extension, options] = FORMATS[title];
    const truth = await show(render("png", look));
    const found = psnr(await show(render(extension, [...look, ...options])), truth);
    assert.ok(found > 35, `${found} dB`);
  });
}

for (const title of ["H.264", "AV1 in MP4", "VP9", "AV1 in WebM"]) {
  test(`${title} plays to its end`, async () => {
    const [extension, options] = FORMATS[title];
    await show(render(extension, ["plasma", ...options]));
    const seconds = await page.$eval("video", async (video) => {
      video.muted = true;
      await new Promise((resolve, reject) => {
        video.onended = resolve;
        video.onerror = reject;
        video.play().catch(reject);
      });
      return video.currentTime;
    });
    assert.ok(Math.abs(seconds - 0.4) < 0.002, `${seconds} s`);
  });
}
