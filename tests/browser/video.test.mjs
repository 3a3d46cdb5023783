// Heroes whose loop is a video.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import {
  bundle,
  distanceFrom,
  ENGINES,
  frames,
  holdVideo,
  mediaFetched,
  playUntilWrap,
  prefer,
  press,
  server,
  showPoster,
  site,
  videosAre,
  visitor,
} from "./hero.mjs";
import { blocks, psnr, screenshot } from "./support.mjs";

const plasma = bundle(
  "plasma",
  "plasma",
  "--text-color",
  "white",
  "--dark-colors",
  "#000,#134,#6ac",
);
// Browsers' software decoding dulls yellow and blue, so this colour is neither (docs/formats.md).
const FLAT = ["plasma", "--dpr", 1, "--size", "191x107", "--colors", "e0685a,e0685a"];
const flat = bundle("flat", ...FLAT, "--set", "grain=0");
const grainy = bundle("grainy", ...FLAT, "--set", "grain=0.06");

/** @type {(codec: string, dpr: number) => string} */
function videoOf(codec, dpr) {
  const file = plasma.files.find(
    (each) => each.type.includes(codec) && each.dpr === dpr && each.theme === "light",
  );
  assert.ok(file, `the bundle has ${codec} at ${dpr}x`);
  return `/plasma/${file.name}`;
}

const videosFetched = () => [...new Set(server.requests)].filter((name) => name.endsWith(".mp4"));

/**
 * Stands in for a device's decoders.
 * @param {string} answer An expression in `av1` and `width`: 0 for a file that it cannot decode,
 *   1 badly, 2 in software and 3 in hardware.
 */
const device = (answer) => `<script>
  MediaCapabilities.prototype.decodingInfo = async ({ video: { contentType, width } }) => {
    const av1 = contentType.includes("av01"), grade = ${answer};
    return { supported: grade > 0, smooth: grade > 1, powerEfficient: grade > 2 };
  };
</script>`;

/** @param {import("./support.mjs").Pixels} pixels */
function greenStatistics({ data }) {
  const green = Array.from({ length: data.length / 4 }, (_, i) => data[4 * i + 1]);
  const mean = green.reduce((sum, level) => sum + level) / green.length;
  const squares = green.reduce((sum, level) => sum + (level - mean) ** 2, 0);
  return { mean, deviation: Math.sqrt(squares / green.length) };
}

for (const engine of ENGINES) {
  describe(`a video hero in ${engine}`, () => {
    const visit = visitor(engine);

    test("AV1 in MP4 plays", async () => {
      const page = await visit(device("av1 ? 3 : 2") + plasma.snippet);
      await videosAre(page);
      assert.ok([1, 2].some((dpr) => String(videosFetched()) === videoOf("av01", dpr)));
    });

    test("a file that cannot be decoded gives way to the next", async () => {
      // A copy, since WebKit would play the whole file from its cache.
      const moved = (/** @type {string} */ text) => text.replaceAll("/plasma/", "/damaged/");
      const [av1, h264] = [videoOf("av01", 1), videoOf("avc1", 1)].map(moved);
      fs.cpSync(path.join(site, "plasma"), path.join(site, "damaged"), { recursive: true });
      fs.writeFileSync(path.join(site, av1), "Not a video. ".repeat(999));
      const narrow = `<div style="width: 192px">${moved(plasma.snippet)}</div>`;
      await videosAre(await visit(device("2") + narrow), { named: h264 });
      assert.deepEqual(videosFetched(), [av1, h264]);
    });

    // WebKitGTK shifts the colours of any video, ffmpeg's own too, and may stall where it wraps.
    if (engine === "webkit") return;

    test("every video plays and wraps", async () => {
      const page = await visit("<p>");
      const videos = plasma.files.filter((file) => file.role === "video" && file.theme === "light");
      const widths = await page.evaluate(`Promise.all(${JSON.stringify(videos)}.map((file) =>
        (${playUntilWrap})("/plasma/" + file.name, file.type)))`);
      assert.deepEqual(
        widths,
        videos.map((file) => file.width),
      );
    });

    test("the video starts on the poster, grain and all, in either codec", async () => {
      for (const decoders of ["", device("av1 ? 0 : 2")]) {
        const page = await visit(decoders + plasma.snippet);
        await holdVideo(page);
        const video = await screenshot(page);
        await showPoster(page);
        const match = psnr(video, await screenshot(page));
        assert.ok(match > 36, `${match} dB`);
        assert.equal(videosFetched().length, 1);
      }
    });

    test("a flat colour is that colour in the video and the poster, to the edges", async () => {
      const page = await visit(flat.snippet, { width: 191, height: 107 });
      await holdVideo(page, 1);
      const video = distanceFrom(await screenshot(page), [0xe0, 0x68, 0x5a]);
      await showPoster(page);
      const poster = distanceFrom(await screenshot(page), [0xe0, 0x68, 0x5a]);
      assert.ok(Math.max(video, poster) <= 3, `video ${video}, poster ${poster}`);
    });

    test("the grain over the video is as strong as the look's", async () => {
      const page = await visit(grainy.snippet, { width: 191, height: 107 });
      await holdVideo(page, 1);
      const { mean, deviation } = greenStatistics(await screenshot(page));
      const wanted = (0.06 * 255) / Math.sqrt(12);
      assert.ok(Math.abs(deviation / wanted - 1) < 0.15, `${deviation}, not ${wanted}`);
      assert.ok(Math.abs(mean - 0x68) <= 3, `${mean}`);
    });
  });
}

describe("choosing and keeping a video in chromium", () => {
  const visit = visitor("chromium");

  /** @type {[string, string, import("./hero.mjs").Visit, string, number][]} */
  const choices = [
    ["a plain screen", "3", {}, "av01", 1],
    ["a dense screen", "3", { dpr: 2 }, "av01", 2],
    ["a phone, which crops most of the frame away", "3", { width: 52, dpr: 3 }, "av01", 1],
    ["hardware for H.264 alone", "av1 ? 2 : 3", { dpr: 2 }, "avc1", 2],
    ["a device that is too slow for the dense files", "width > 192 ? 1 : 2", { dpr: 2 }, "av01", 1],
    ["a device that is too slow for all", "1", { dpr: 2 }, "avc1", 1],
  ];
  for (const [who, answer, screen, codec, dpr] of choices) {
    test(`${who} gets ${codec} at ${dpr}x`, async () => {
      await videosAre(await visit(device(answer) + plasma.snippet, screen));
      assert.deepEqual(videosFetched(), [videoOf(codec, dpr)]);
    });
  }

  test("with Save-Data it waits for the button, and then takes a small file", async () => {
    const saver =
      '<script>Object.defineProperty(navigator.connection, "saveData", { value: true })';
    const page = await visit(`${saver}</script>${plasma.snippet}`, { dpr: 2 });
    await page.waitForSelector(".sp-paused:not([hidden])");
    await frames(page);
    assert.deepEqual(videosFetched(), []);
    await press(page);
    await videosAre(page, { named: "loop-1x" });
  });

  test("when every request fails a gradient near the poster shows, until one succeeds", async () => {
    const whole = await visit(plasma.snippet);
    await showPoster(whole);
    const poster = await screenshot(whole);
    server.intercept = (url, response) =>
      /poster|loop/.test(url.pathname) && response.writeHead(503).end();
    const page = await visit(plasma.snippet);
    await page.waitForSelector("button[hidden][aria-label]");
    const mean = blocks(poster, 108);
    const plain = { ...poster, data: poster.data.map((_, i) => mean[i % 4] ?? 255) };
    assert.ok(psnr(await screenshot(page), poster, 12) > psnr(plain, poster, 12) + 6);
    server.intercept = undefined;
    await videosAre(page);
  });

  test("a new theme shows its poster at once, while its video is still on the way", async () => {
    const dark = await visit(plasma.snippet, { prepare: prefer("color-scheme", "dark") });
    await videosAre(dark, { named: "loop-dark" });
    assert.ok(mediaFetched().every((name) => name.includes("-dark")));
    await showPoster(dark);
    const poster = await screenshot(dark);

    const page = await visit(plasma.snippet);
    await videosAre(page);
    server.intercept = (url) => url.pathname.includes("loop-dark");
    const arrival = page.waitForResponse((response) => response.url().includes("poster-dark"));
    await prefer("color-scheme", "dark")(page);
    await (await arrival).buffer();
    await frames(page, 10);
    assert.equal(psnr(await screenshot(page), poster), Infinity);
  });

  test("grain spares the ground that --clear and --background keep plain", async () => {
    const job = ["mesh", "--dpr", 1, "--duration", 0.2, "--set", "grain=0.2", "--clear", "top"];
    for (const ground of [[], ["--background", "white"]]) {
      const page = await visit(bundle("cleared", ...job, ...ground).snippet);
      await showPoster(page);
      const { data, ...size } = await screenshot(page);
      assert.ok(greenStatistics({ ...size, data: data.subarray(0, 192 * 4 * 20) }).deviation < 1);
    }
  });

  test("it pauses in a hidden tab", async () => {
    const page = await visit(plasma.snippet);
    await videosAre(page);
    await (await visit("<p>")).bringToFront();
    await videosAre(page, { paused: true });
    await page.bringToFront();
    await videosAre(page);
  });

  test("several heroes share a page, and each has its own button", async () => {
    const page = await visit(plasma.snippet + flat.snippet + plasma.snippet, { height: 330 });
    await videosAre(page, { count: 3 });
    await page.click("button");
    const states = await page.$$eval("video", (all) => all.map((video) => video.paused));
    assert.deepEqual(states, [true, false, false]);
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

describe("firefox with autoplay refused", () => {
  const prefs = { "media.autoplay.default": 5, "media.autoplay.blocking_policy": 2 };
  const visit = visitor("firefox-esr", { prefs });

  test("the poster stands until the button is pressed", async () => {
    const page = await visit(plasma.snippet);
    await page.waitForSelector(".sp-paused");
    assert.equal(await page.$eval("video", (video) => getComputedStyle(video).opacity), "0");
    await page.click("button");
    await videosAre(page);
  });
});
