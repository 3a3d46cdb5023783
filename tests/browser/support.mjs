// Runs the program, serves its files on loopback, and looks at them in real browsers.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

/** @typedef {{width: number, height: number, data: Uint8Array}} Pixels RGBA, top row first */
/** @typedef {"chromium" | "firefox-esr" | "webkit"} BrowserName */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PROGRAM = path.resolve(process.env.SHADERPRESS ?? path.join(ROOT, "build/src/shaderpress"));

/**
 * Runs shaderpress, and requires its exit status.
 * @param {(string | number)[]} args
 */
export function run(args, status = 0) {
  const done = spawnSync(PROGRAM, args.map(String), { encoding: "utf8" });
  assert.equal(done.status, status, done.error?.message ?? done.stderr);
  return done;
}

/** An empty folder that lasts until the process ends. */
export function scratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shaderpress-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".avif": "image/avif",
  ".bin": "application/octet-stream",
  ".css": "text/css",
  ".gif": "image/gif",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mp4": "video/mp4",
  ".png": "image/png",
  ".webm": "video/webm",
  ".webp": "image/webp",
};

/**
 * Answers with a file, or with the range of it that a video element asked for.
 * @param {string} file
 * @param {string | undefined} range
 * @param {http.ServerResponse} response
 */
function send(file, range, response) {
  const bytes = fs.readFileSync(file);
  response.setHeader("Content-Type", MEDIA_TYPES[path.extname(file)] ?? "text/plain");
  response.setHeader("Accept-Ranges", "bytes");
  response.setHeader("Cache-Control", "no-cache");
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range ?? "") ?? [];
  if (!from) return response.end(bytes);
  const last = Math.min(to ? Number(to) : Infinity, bytes.length - 1);
  response.statusCode = 206;
  response.setHeader("Content-Range", `bytes ${from}-${last}/${bytes.length}`);
  return response.end(bytes.subarray(Number(from), last + 1));
}

/**
 * Serves a folder. `requests` collects the paths asked for, and "/" is an empty page. A test may
 * set `intercept`, which sees each request first, and returns something true if it has answered it.
 * @param {string} folder
 */
export async function serve(folder) {
  const site = {
    url: "",
    /** @type {string[]} */
    requests: [],
    /** @type {((url: URL, response: http.ServerResponse) => unknown) | undefined} */
    intercept: undefined,
  };
  const server = http.createServer((request, response) => {
    const url = new URL(request.url ?? "/", "http://localhost");
    const name = decodeURIComponent(url.pathname);
    if (name === "/favicon.ico") return response.writeHead(204).end();
    if (name === "/") return response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    site.requests.push(name);
    if (site.intercept?.(url, response)) return;
    const file = path.join(folder, path.normalize(name));
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
      return response.writeHead(404).end();
    return send(file, request.headers.range, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return Object.assign(site, { url: `http://127.0.0.1:${port}` });
}

/** @type {WeakMap<import("puppeteer-core").Browser, string>} */
const displays = new WeakMap();

/** WebKit needs a display, and so does Firefox for WebGL and for `screenshot`. */
export async function startDisplay() {
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2560x1600x24"];
  const server = spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const [number] = await once(server.stdout, "data");
  return { name: `:${parseInt(number)}`, stop: () => server.kill() };
}

/**
 * Starts a headless browser from PATH. Puppeteer turns its background networking off.
 * @param {Exclude<BrowserName, "webkit">} name
 * @param {{args?: string[], prefs?: Record<string, unknown>}} extra Chromium's or Firefox's settings
 */
export async function launch(name = "chromium", { args = [], prefs = {} } = {}) {
  const executablePath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(fs.existsSync);
  assert.ok(executablePath, `${name} is not on PATH`);
  if (name === "firefox-esr") {
    const display = await startDisplay();
    const browser = await puppeteer
      .launch({
        browser: "firefox",
        defaultViewport: null, // see setViewport
        executablePath,
        headless: false,
        env: { ...process.env, DISPLAY: display.name },
        extraPrefsFirefox: { "webgl.force-enabled": true, ...prefs },
      })
      .catch((error) => {
        display.stop();
        throw error;
      });
    browser.process()?.once("exit", display.stop);
    displays.set(browser, display.name);
    return browser;
  }
  const flags = ["--disable-component-update", "--disable-quic", "--enable-unsafe-swiftshader"];
  flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  return puppeteer.launch({ executablePath, args: [...flags, ...args] });
}

/**
 * Firefox 140 takes the size, but refuses the screen orientation that Puppeteer sends with it.
 * @param {import("puppeteer-core").Page} page
 * @param {import("puppeteer-core").Viewport} viewport
 */
export async function setViewport(page, viewport) {
  await page.setViewport(viewport).catch(async (error) => {
    if (!String(error).includes("setScreenOrientationOverride")) throw error;
    await page.waitForFunction(`innerWidth === ${viewport.width}`);
  });
}

/**
 * @param {string} file
 * @returns {Pixels}
 */
export function readPng(file) {
  return PNG.sync.read(fs.readFileSync(file));
}

/**
 * What the window shows, in device pixels. Firefox's own screenshots redraw video in other colours
 * than it has on screen, so they are taken from its display.
 * @param {import("puppeteer-core").Page} page
 * @returns {Promise<Pixels>}
 */
export async function screenshot(page) {
  const display = displays.get(page.browser());
  if (!display)
    return PNG.sync.read(Buffer.from(await page.screenshot({ captureBeyondViewport: false })));
  await page.bringToFront();
  const [x, y, width, height] = await page.evaluate(async () => {
    for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame); // until it is on screen
    const corner = ["mozInnerScreenX", "mozInnerScreenY"].map((name) => Reflect.get(window, name));
    return [...corner, innerWidth, innerHeight].map((css) => Math.round(css * devicePixelRatio));
  });
  const grab = `-v error -f x11grab -draw_mouse 0 -s ${width}x${height} -i ${display}+${x},${y}`;
  const args = `${grab} -frames:v 1 -c:v png -f image2pipe -`.split(" ");
  return PNG.sync.read(execFileSync("ffmpeg", args, { maxBuffer: Infinity }));
}

/**
 * The RGB means of a picture's whole blocks.
 * @param {Pixels} pixels
 */
export function blocks({ width, height, data }, side = 1) {
  const columns = Math.floor(width / side);
  const rows = Math.floor(height / side);
  const means = new Float64Array(columns * rows * 3);
  for (let y = 0; y < rows * side; y++) {
    for (let x = 0; x < columns * side; x++) {
      const block = Math.floor(y / side) * columns + Math.floor(x / side);
      for (let c = 0; c < 3; c++) means[block * 3 + c] += data[(y * width + x) * 4 + c] / side ** 2;
    }
  }
  return means;
}

/**
 * RGB PSNR in dB, after averaging blocks of `side` pixels. Infinity for equal pictures.
 * @param {Pixels} a
 * @param {Pixels} b
 */
export function psnr(a, b, side = 1) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const [first, second] = [blocks(a, side), blocks(b, side)];
  const error = first.reduce((sum, value, i) => sum + (value - second[i]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * first.length) / error);
}
