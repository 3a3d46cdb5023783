// Puts bundles on pages, as a developer would, and watches them as a visitor would.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach } from "node:test";
import { launch, run, scratch, serve, setViewport } from "./support.mjs";
import { launchWebKit } from "./webkit.mjs";

/** @typedef {import("puppeteer-core").Page} Page */
/**
 * @typedef {object} Entry A file in a manifest.
 * @property {string} name
 * @property {string} role
 * @property {string} type
 * @property {string} theme
 * @property {string} cut
 * @property {number} dpr
 * @property {number} width
 * @property {number} bytes
 */

export const BROWSERS = /** @type {const} */ (["chromium", "firefox-esr"]);
/** For tests that keep to what webkit.mjs offers. */
export const ENGINES = /** @type {const} */ ([...BROWSERS, "webkit"]);
export const SIZE = { width: 192, height: 108 };
export const site = scratch();
export const server = await serve(site);

/**
 * Writes a small bundle into a folder of the site.
 * @param {string} name
 * @param {(string | number)[]} args The look, and options.
 */
export function bundle(name, ...args) {
  const folder = path.join(site, name);
  const defaults = ["--size", `${SIZE.width}x${SIZE.height}`, "--duration", 2, "--fps", 10];
  run(["bundle", "-o", folder, "--base-url", `/${name}`, ...defaults, ...args]);
  /** @param {string} file */
  const read = (file) => fs.readFileSync(path.join(folder, file), "utf8");
  /** @type {Entry[]} */
  const files = JSON.parse(read("manifest.json")).files;
  return {
    read,
    files,
    snippet: read("hero.html"),
    /** @param {Partial<Entry>} wanted The first file like this, as the server sees it. */
    url(wanted) {
      const like = { theme: "light", cut: "landscape", ...wanted };
      const found = files.find((file) =>
        Object.entries(like).every(
          ([key, value]) => file[/** @type {keyof Entry} */ (key)] === value,
        ),
      );
      return `/${name}/${found?.name}`;
    },
  };
}

/** The posters and loops fetched since the last page opened. */
export function mediaFetched() {
  return [...new Set(server.requests)].filter((name) => /\/(poster|loop)[-.]/.test(name)).sort();
}

/**
 * @typedef {object} Visit
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [dpr]
 * @property {(page: Page) => Promise<unknown>} [prepare] Runs before the page loads.
 */

/**
 * Gives a suite its browser. Each test's pages are closed after it, and must have thrown nothing.
 * @param {import("./support.mjs").BrowserName} name
 * @param {Parameters<typeof launch>[1]} [options]
 */
export function visitor(name, options) {
  /** @type {Map<number, import("puppeteer-core").Browser>} By their own pixel ratio. */
  const browsers = new Map();
  /** @type {Page[]} */
  const pages = [];
  /** @type {unknown[]} */
  const errors = [];
  after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    server.intercept = undefined;
    assert.deepEqual(errors.splice(0), []);
  });

  /**
   * @param {string} content A path on the site, or a page's body.
   * @param {Visit} visit
   */
  return async (content, { width = SIZE.width, height = SIZE.height, dpr = 1, prepare } = {}) => {
    let address = content;
    if (!content.startsWith("/")) {
      address = "/page.html";
      const head = '<!doctype html><meta charset="utf-8"><style>body { margin: 0 }';
      const style = "html { scrollbar-width: none } .sp-pause { opacity: 0 }</style><body>";
      fs.writeFileSync(path.join(site, address), head + style + content);
    }
    // Firefox 140 starts each page at its own pixel ratio, before an emulated one takes hold.
    const ratio = name === "chromium" ? 1 : dpr;
    const prefs = { ...options?.prefs, "layout.css.devPixelsPerPx": String(ratio) };
    const browser =
      browsers.get(ratio) ??
      (await (name === "webkit" ? launchWebKit(ratio) : launch(name, { ...options, prefs })));
    browsers.set(ratio, browser);
    const page = await browser.newPage();
    pages.push(page);
    if (name !== "webkit") {
      page.on("pageerror", (error) => errors.push(error));
      await page.setCacheEnabled(false);
    }
    await setViewport(page, { width, height, deviceScaleFactor: dpr });
    await prepare?.(page);
    server.requests.length = 0;
    await page.goto(server.url + address);
    return page;
  };
}

/** @type {(name: string, value: string) => (page: Page) => Promise<void>} Chromium only. */
export const prefer = (name, value) => (page) =>
  page.emulateMediaFeatures([{ name: `prefers-${name}`, value }]);

/**
 * Lets the page draw, so that its observers have reported.
 * @param {Page} page
 */
export function frames(page, count = 5) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * Waits until the page has `count` videos, all in full view and playing or paused as asked.
 * @param {Page} page
 */
export function videosAre(page, { paused = false, count = 1, named = "" } = {}) {
  return page.waitForFunction(
    (paused, count, named) => {
      const videos = [...document.querySelectorAll("video")];
      /** @param {HTMLVideoElement} video */
      const isAsAsked = (video) =>
        video.paused === paused &&
        video.currentSrc.includes(named) &&
        getComputedStyle(video).opacity === "1";
      return videos.length === count && videos.every(isAsAsked);
    },
    { polling: 20 },
    paused,
    count,
    named,
  );
}

/** @param {Page} page */
export const press = (page) => page.evaluate('document.querySelector(".sp-pause").click()');

/**
 * Waits until a stream of cells is on its canvas.
 * @param {Page} page
 */
export const canvasShows = (page) =>
  page.waitForFunction('document.querySelector("canvas") !== null', { polling: 20 });

/**
 * Pauses the hero, and shows the video's frame at `time`.
 * @param {Page} page
 */
export async function holdVideo(page, time = 0) {
  await videosAre(page);
  await press(page);
  await page.evaluate((to) => {
    const [video] = document.querySelectorAll("video");
    return new Promise((resolve) => {
      video.onseeked = () => resolve(true);
      video.currentTime = to;
    });
  }, time);
  await frames(page);
}

/**
 * Hides the videos and canvases, and waits for the poster under them.
 * @param {Page} page
 */
export async function showPoster(page) {
  await page.evaluate(() => {
    for (const each of document.querySelectorAll("video, canvas")) each.setAttribute("hidden", "");
    const frame = /** @type {Element} */ (document.querySelector(".sp-frame"));
    const [, src] = getComputedStyle(frame, "::before").backgroundImage.split('"');
    return Object.assign(new Image(), { src }).decode();
  });
  await frames(page);
}

/**
 * The largest difference of any channel of any pixel from one colour.
 * @param {import("./support.mjs").Pixels} pixels
 * @param {number[]} rgb
 */
export function distanceFrom({ data }, rgb) {
  return data.reduce(
    (most, level, i) => Math.max(most, Math.abs(level - (rgb[i % 4] ?? level))),
    0,
  );
}

/**
 * Runs in the page: plays a file until it wraps, and gives its width.
 * @param {string} src
 * @param {string} type
 * @returns {Promise<number>}
 */
export function playUntilWrap(src, type) {
  const video = Object.assign(document.createElement("video"), { muted: true, loop: true });
  const source = Object.assign(document.createElement("source"), { src, type });
  video.append(source);
  document.body.append(video);
  return new Promise((resolve, reject) => {
    let latest = 0;
    video.onerror = source.onerror = () => reject(new Error(`cannot play ${src} as ${type}`));
    video.ontimeupdate = () => {
      if (video.currentTime < latest) resolve(video.videoWidth);
      latest = video.currentTime;
    };
    video.play().catch(reject);
  });
}
