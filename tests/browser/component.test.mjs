import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { bundle, mediaFetched, site, visitor } from "./hero.mjs";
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
    assert.deepEqual(mediaFetched(), [hero.url({ role: "poster" })]);
    assert.equal(
      await page.$eval(".sp-hero.wide", (element) => getComputedStyle(element).minHeight),
      "108px",
    );
    assert.equal(await page.$eval(".sp-hero > h1", (heading) => heading.textContent), "Clicks: 0");
  });

  test("it hydrates without a word, and plays on through renders", async () => {
    /** @type {string[]} */
    const messages = [];
    const page = await visit("/index.html", {
      height: 400,
      prepare: async (each) => each.on("console", (message) => messages.push(message.text())),
    });
    /** @param {number} count */
    const playing = (count) =>
      page.waitForFunction(`document.querySelectorAll("canvas").length === ${count}`);
    await playing(2);
    const canvas = await page.$("canvas");
    await page.click("h1");
    await playing(1);
    assert.ok(await canvas?.evaluate((element) => element.isConnected));
    await page.click("h1");
    await playing(2);
    assert.deepEqual(messages, []);
  });
});
