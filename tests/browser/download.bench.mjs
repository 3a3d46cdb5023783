// The default heroes at 1440x810: the time to make them, what a visitor downloads, and what an ink
// hero's script costs. Name looks as arguments to measure only those.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, PROGRAM, scratch, serve, setViewport } from "./support.mjs";
import { launchWebKit } from "./webkit.mjs";

const folder = scratch();
const server = await serve(folder);
const looks = process.argv.length > 2 ? process.argv.slice(2) : ["riso", "plasma"];
const DESKTOP = { width: 1440, height: 810, deviceScaleFactor: 2 };
const PHONE = { width: 390, height: 844, deviceScaleFactor: 3 };

// Adds up the time in every animation frame's callback, and counts the frames drawn.
const METER = `<script>
  var spent = 0, drawn = 0;
  const request = requestAnimationFrame.bind(window);
  const { putImageData } = CanvasRenderingContext2D.prototype;
  window.requestAnimationFrame = (tick) => request((time) => {
    const start = performance.now();
    tick(time);
    spent += performance.now() - start;
  });
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    drawn++;
    putImageData.apply(this, args);
  };
</script>`;

/**
 * @param {import("./support.mjs").BrowserName} name
 * @param {import("puppeteer-core").Viewport} screen
 * @param {string} look
 */
async function watch(name, screen, look) {
  const browser = await (name === "webkit" ? launchWebKit(2) : launch(name));
  const page = await browser.newPage();
  await setViewport(page, screen);
  server.requests.length = 0;
  await page.goto(`${server.url}/${look}/metered.html`);
  await page.waitForFunction('document.querySelector("canvas, video") !== null');
  // Chromium can also count its main thread's processor time, with style, paint and all else.
  const session = name === "chromium" ? await page.createCDPSession() : undefined;
  await session?.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.evaluate("spent = drawn = 0");
  await sleep(8000);
  const [spent, drawn] = /** @type {number[]} */ (await page.evaluate("[spent, drawn]"));
  const counters = (await session?.send("Performance.getMetrics"))?.metrics;
  const busy = 1000 * Number(counters?.find((each) => each.name === "TaskDuration")?.value);
  const times = [spent, busy].map((all) => (isFinite(all / drawn) ? (all / drawn).toFixed(2) : ""));
  await browser.close();
  const files = [...new Set(server.requests)].map((file) => file.replace("metered", "index"));
  const bytes = files.reduce((sum, file) => sum + fs.statSync(path.join(folder, file)).size, 0);
  return `${Math.round(bytes / 1000)} kB | ${drawn} | ${times.join(" | ")}`;
}

for (const look of looks) {
  const command = [PROGRAM, "bundle", look, "-q", "--size", "1440x810", "-o", look];
  const timing = ["-f", "%e s, or %U s of processor time", ...command];
  const { stderr } = spawnSync("/usr/bin/time", timing, { cwd: folder, encoding: "utf8" });
  const preview = fs.readFileSync(path.join(folder, look, "index.html"), "utf8");
  fs.writeFileSync(
    path.join(folder, look, "metered.html"),
    preview.replace("<main>", `${METER}$&`),
  );
  console.log(
    `\n${look}: ${stderr}\n| Visitor | Download | Frames drawn | Script, ms a frame | Main thread, ms a frame |\n|---|---|---|---|---|`,
  );
  for (const name of /** @type {const} */ (["chromium", "firefox-esr", "webkit"]))
    console.log(`| ${name}, DPR 2 | ${await watch(name, DESKTOP, look)} |`);
  console.log(`| chromium, phone | ${await watch("chromium", PHONE, look)} |`);
}
