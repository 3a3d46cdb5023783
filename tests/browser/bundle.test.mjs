import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describe, test } from "node:test";
import {
  BROWSERS,
  bundle,
  distanceFrom,
  frames,
  holdVideo,
  mediaFetched,
  playUntilWrap,
  prefer,
  showPoster,
  site,
  videosAre,
  visitor,
} from "./hero.mjs";
import { blocks, psnr, screenshot } from "./support.mjs";

/** @typedef {import("./hero.mjs").Page} Page */

const DARK = ["--dark-colors", "#000,#134,#6ac"];
const riso = bundle("riso", "riso", ...DARK, "--portrait", "96x160");
const plasma = bundle("plasma", "plasma", "--text-color", "white");
const ODD = ["--dpr", 1, "--size", "191x107"];
// Browsers' software decoding dulls yellow and blue. Inks make up for that; a smooth look cannot,
// so its colour here is neither (docs/formats.md).
const flats = {
  ffe800: bundle("ink", "riso", ...ODD, "--colors", "ffe800,ffe800"),
  e0685a: bundle("wash", "plasma", ...ODD, "--colors", "e0685a,e0685a", "--set", "grain=0"),
};
const classed = bundle("classed", "riso", ...DARK, "--dpr", 1, "--dark-selector", "[data-x='a b']");
const BELOW = '<div style="height: 300vh"></div>';

/**
 * The places where a row or a column differs from the one before, modulo `side`.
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

/** @param {string} snippet */
const withoutAv1 = (snippet) => snippet.replace(/<source src=".*webm.*/g, "");

/** @param {Page} page */
const timeOf = (page) => page.$eval("video", (video) => video.currentTime);

for (const browser of BROWSERS) {
  describe(`a hero in ${browser}`, () => {
    const visit = visitor(browser);

    test("every listed source plays and wraps", async () => {
      const page = await visit("<p>");
      for (const [name, { files }] of Object.entries({ riso, plasma })) {
        const videos = files.filter((file) => file.role === "video");
        const widths = videos.map((file) =>
          page.evaluate(playUntilWrap, `/${name}/${file.name}`, file.type),
        );
        assert.deepEqual(
          await Promise.all(widths),
          videos.map((file) => file.width),
        );
      }
    });

    for (const [name, { snippet }] of Object.entries({ riso, plasma })) {
      test(`${name}'s video starts on its poster, in either codec`, async () => {
        for (const markup of [snippet, withoutAv1(snippet)]) {
          const page = await visit(markup, { dpr: 2 });
          await holdVideo(page);
          const video = await screenshot(page);
          await showPoster(page);
          const match = psnr(video, await screenshot(page), 8);
          assert.ok(match > 36, `${match} dB`);
        }
      });
    }

    for (const [hex, { snippet }] of Object.entries(flats)) {
      const rgb = [...Buffer.from(hex, "hex")];
      test(`a flat #${hex} is that colour in the video and the poster, to the edges`, async () => {
        const page = await visit(snippet, { width: 191, height: 107 });
        await holdVideo(page, 1);
        const video = distanceFrom(await screenshot(page), rgb);
        await showPoster(page);
        const poster = distanceFrom(await screenshot(page), rgb);
        assert.ok(Math.max(video, poster) <= 3, `video ${video}, poster ${poster}`);
      });
    }

    for (const [dpr, file] of [
      [1, 1],
      [1.25, 2],
      [2, 2],
      [3, 2],
    ]) {
      test(`at DPR ${dpr} it fetches one poster and one video, at ${file}x`, async () => {
        await videosAre(await visit(riso.snippet, { dpr }));
        const wanted = ["video", "poster"].map((role) => riso.url({ role, dpr: file }));
        assert.deepEqual(mediaFetched(), wanted);
      });
    }

    for (const [width, dpr, side] of [
      [151, 1, 2],
      [255, 1, 3],
      [151, 1.25, 3],
      [151, 3, 6],
      [255, 2, 6],
    ]) {
      test(`${width} px wide at DPR ${dpr}, every dot is ${side} whole pixels`, async () => {
        const page = await visit(riso.snippet, { width, height: 100, dpr });
        await showPoster(page);
        assert.deepEqual(edgePhases(await screenshot(page), side), [1, 1]);
      });
    }

    test("without AV1, DPR 1 gets the smaller H.264 file, cell for cell on the poster", async () => {
      const page = await visit(withoutAv1(riso.snippet));
      await holdVideo(page);
      const [smaller] = riso.files
        .filter((file) => /^loop-.x.*mp4$/.test(file.name))
        .sort((a, b) => a.bytes - b.bytes);
      assert.equal(mediaFetched()[0], `/riso/${smaller.name}`);
      const video = await screenshot(page);
      await showPoster(page);
      assert.ok(psnr(video, await screenshot(page), 2) > 25);
    });

    test("a phone gets the portrait cut", async () => {
      await videosAre(await visit(riso.snippet, { width: 390, height: 844, dpr: 3 }));
      const wanted = ["video", "poster"].map((role) => riso.url({ role, dpr: 2, cut: "portrait" }));
      assert.deepEqual(mediaFetched(), wanted);
    });

    test("it waits below the fold, and pauses off screen", async () => {
      const page = await visit(BELOW + plasma.snippet);
      await frames(page);
      assert.deepEqual(mediaFetched(), [plasma.url({ role: "poster", dpr: 1 })]);
      await page.evaluate(() => scrollTo(0, 1e4));
      await videosAre(page);
      await page.evaluate(() => scrollTo(0, 0));
      await videosAre(page, { paused: true });
    });

    test("it pauses in a hidden tab", async () => {
      const page = await visit(plasma.snippet);
      await videosAre(page);
      await (await visit("<p>")).bringToFront();
      await videosAre(page, { paused: true });
      await page.bringToFront();
      await videosAre(page);
    });

    test("the keyboard pauses it, and scrolling does not undo that", async () => {
      const page = await visit(plasma.snippet + BELOW);
      await videosAre(page);
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await videosAre(page, { paused: true });
      for (const top of [1e4, 0]) {
        await page.evaluate((y) => scrollTo(0, y), top);
        await frames(page);
      }
      await videosAre(page, { paused: true });
      assert.equal(await page.$eval("button", (button) => button.ariaLabel), "Play animation");
      await page.keyboard.press(" ");
      await videosAre(page);
    });

    test("a selector fades to the dark theme at the same point in the loop", async () => {
      const page = await visit(classed.snippet);
      await holdVideo(page, 1.25);
      assert.deepEqual(
        mediaFetched(),
        ["video", "poster"].map((role) => classed.url({ role })),
      );
      await page.evaluate(() => void (document.documentElement.dataset.x = "a b"));
      await videosAre(page, { paused: true, named: "loop-dark" });
      assert.ok(Math.abs((await timeOf(page)) - 1.25) < 0.01);
    });

    test("several heroes share a page, and each has its own button", async () => {
      const page = await visit(riso.snippet + plasma.snippet + riso.snippet, {
        width: 400,
        height: 330,
      });
      await videosAre(page, { count: 3 });
      await page.click("button");
      const states = await page.$$eval("video", (all) => all.map((video) => video.paused));
      assert.deepEqual(states, [true, false, false]);
    });

    test("axe-core finds nothing in the previews", async () => {
      for (const name of ["riso", "plasma"]) {
        const page = await visit(`/${name}/index.html`, { width: 800, height: 600 });
        await videosAre(page);
        await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
        assert.deepEqual(await page.evaluate("axe.run().then((found) => found.violations)"), []);
      }
    });
  });
}

describe("a visitor's settings in chromium", () => {
  const visit = visitor("chromium");

  test("reduced motion fetches no video, and is followed when it changes", async () => {
    const page = await visit(riso.snippet, { prepare: prefer("reduced-motion", "reduce") });
    await frames(page);
    assert.deepEqual(mediaFetched(), [riso.url({ role: "poster", dpr: 1 })]);
    await prefer("reduced-motion", "no-preference")(page);
    await videosAre(page);
    await prefer("reduced-motion", "reduce")(page);
    await videosAre(page, { count: 0 });
    assert.ok(await page.$eval("button", (button) => button.hidden));
  });

  test("a dark system fetches the dark theme alone, and fades across while playing", async () => {
    const page = await visit(riso.snippet, { prepare: prefer("color-scheme", "dark") });
    await videosAre(page);
    const wanted = ["video", "poster"].map((role) => riso.url({ role, dpr: 1, theme: "dark" }));
    assert.deepEqual(mediaFetched(), wanted);

    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (/** @type {Parameters<typeof animate>} */ ...args) {
        const [old, incoming] = document.querySelectorAll("video");
        document.title = String(Math.abs(old.currentTime - incoming.currentTime));
        return animate.apply(this, args);
      };
    });
    await prefer("color-scheme", "light")(page);
    await videosAre(page, { named: "loop-1x" });
    assert.ok(parseFloat(await page.title()) < 0.1, "they are within a frame as the fade starts");
  });

  test("without JavaScript the poster stands", async () => {
    const scripted = await visit(riso.snippet);
    await showPoster(scripted);
    const poster = await screenshot(scripted);
    const page = await visit(riso.snippet, { prepare: (each) => each.setJavaScriptEnabled(false) });
    assert.equal(psnr(await screenshot(page), poster), Infinity);
    assert.deepEqual(mediaFetched(), [riso.url({ role: "poster", dpr: 1 })]);
  });

  test("with no file loaded, a gradient near the poster shows, and no button", async () => {
    const whole = await visit(plasma.snippet);
    await showPoster(whole);
    const poster = await screenshot(whole);
    const page = await visit(plasma.snippet.replace(/\/(poster|loop)-/g, "/missing-"));
    await page.waitForSelector("button[hidden][aria-label]");
    await page.$eval("img", (image) => image.remove());
    const mean = blocks(poster, 108);
    const plain = { ...poster, data: poster.data.map((_, i) => mean[i % 4] ?? 255) };
    assert.ok(psnr(await screenshot(page), poster, 12) > psnr(plain, poster, 12) + 6);
  });

  test("nothing shifts, even at a pixel ratio that only the script knows", async () => {
    const page = await visit(`${riso.snippet}<p>After</p>`, { height: 180, dpr: 1.1 });
    await videosAre(page);
    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().length;
    });
    assert.equal(shifts, 0);
  });

  test("assistive technology finds only the button", async () => {
    const page = await visit(riso.snippet);
    await videosAre(page);
    const found = (await page.accessibility.snapshot())?.children;
    assert.deepEqual(
      found?.map(({ role, name }) => [role, name]),
      [["button", "Pause animation"]],
    );
  });

  test("the scrim brings the text to 4.5:1 on screen", async () => {
    const page = await visit(plasma.snippet);
    await showPoster(page);
    const box = { x: 29, y: 32, width: 134, height: 43 };
    const { width, data } = await screenshot(page);
    const rows = Array.from({ length: box.height }, (_, y) => ((box.y + y) * width + box.x) * 4);
    const behind = Buffer.concat(rows.map((start) => data.subarray(start, start + box.width * 4)));
    const linear = blocks({ ...box, data: behind }, 8).map(
      (level) => ((level / 255 + 0.055) / 1.055) ** 2.4,
    );
    const contrasts = Array.from({ length: linear.length / 3 }, (_, i) => {
      const [r, g, b] = linear.subarray(3 * i);
      return 1.05 / (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    });
    assert.ok(
      Math.min(...contrasts) >= 4.5 && Math.min(...contrasts) < 5.5,
      `${Math.min(...contrasts)}`,
    );
  });

  test("the preview works from the disk", async () => {
    const page = await visit("<p>");
    await page.goto(`file://${fs.realpathSync(path.join(site, "plasma/index.html"))}`);
    await videosAre(page);
  });
});

describe("firefox with reduced motion", () => {
  const visit = visitor("firefox-esr", { prefs: { "ui.prefersReducedMotion": 1 } });

  test("it fetches no video", async () => {
    await frames(await visit(riso.snippet));
    assert.deepEqual(mediaFetched(), [riso.url({ role: "poster", dpr: 1 })]);
  });
});

describe("firefox with autoplay refused", () => {
  const prefs = { "media.autoplay.default": 5, "media.autoplay.blocking_policy": 2 };
  const visit = visitor("firefox-esr", { prefs });

  test("the poster stands until the button is pressed", async () => {
    const page = await visit(riso.snippet);
    await page.waitForSelector(".sp-paused");
    await videosAre(page, { count: 0 });
    await page.click("button");
    await videosAre(page);
  });
});
