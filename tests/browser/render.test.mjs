import assert from "node:assert/strict";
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

for (const browser of BROWSERS) {
  describe(`render's videos in ${browser}`, () => {
    const visit = visitor(browser);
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
