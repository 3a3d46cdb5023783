import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { bundle, site, videosAre, visitor } from "./hero.mjs";
import { ROOT, scratch } from "./support.mjs";

const app = scratch();
const modules = path.join(ROOT, "tests/browser/node_modules");
fs.cpSync(path.join(ROOT, "tests/browser/next-app"), app, { recursive: true });
fs.symlinkSync(modules, path.join(app, "node_modules"));
const hero = bundle("hero", "riso", "--dpr", 1, "--component", path.join(app, "app/Hero.tsx"));

// The build type-checks the component too.
execFileSync(process.execPath, [path.join(modules, "next/dist/bin/next"), "build"], {
  cwd: app,
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});
fs.cpSync(path.join(app, "out"), site, { recursive: true });

describe("the component in a Next.js site", () => {
  const visit = visitor("chromium");

  test("the server renders its poster, children and class", async () => {
    const page = await visit("/index.html", {
      prepare: (each) => each.setJavaScriptEnabled(false),
    });
    const poster = await page.$eval(".sp-hero.wide img", (image) => [
      image.currentSrc,
      image.naturalWidth,
    ]);
    assert.deepEqual(poster, [new URL(hero.url({ role: "poster" }), page.url()).href, 192]);
    assert.equal(await page.$eval(".sp-hero > h1", (heading) => heading.textContent), "Clicks: 0");
  });

  test("it hydrates without a word, and plays on through renders", async () => {
    /** @type {string[]} */
    const messages = [];
    const page = await visit("/index.html", {
      height: 400,
      prepare: async (each) => each.on("console", (message) => messages.push(message.text())),
    });
    await videosAre(page, { count: 2 });
    const video = await page.$("video");
    await page.click("h1");
    await videosAre(page, { count: 1 });
    assert.ok(await video?.evaluate((element) => element.isConnected));
    await page.click("h1");
    await videosAre(page, { count: 2 });
    assert.deepEqual(messages, []);
  });
});
