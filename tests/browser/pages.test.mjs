// The snippet, pasted into ordinary sites.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describe, test } from "node:test";
import { compile } from "tailwindcss";
import { bundle, canvasShows, ENGINES, frames, server, site, videosAre, visitor } from "./hero.mjs";
import { ROOT, run } from "./support.mjs";

/** @typedef {import("./hero.mjs").Page} Page */

const { resolve } = createRequire(import.meta.url);
const SIZE = ["--size", "960x480", "--duration", 0.5];
const riso = bundle("riso", "riso", ...SIZE, "--text-color", "white");
const cleared = bundle("left", "riso", ...SIZE, "--clear", "left", "--portrait", "390x600");
const mesh = bundle("mesh", "mesh", "--dpr", 1, "--duration", 0.5);
const DESKTOP = { width: 960, height: 700 };
const PHONE = { width: 360, height: 700 };
const CONTENT = "<h1>Ship a headline that has to wrap on a phone</h1><button id=go>Go</button>";

/** @type {(name: string, text: string) => string} Puts a file on the site, and gives its path. */
function put(name, text) {
  fs.writeFileSync(path.join(site, name), text);
  return `/${name}`;
}

const UTILITIES = ["min-h-64", "flex", "text-black", "font-bold"];
const tailwind = await compile(fs.readFileSync(resolve("tailwindcss/index.css"), "utf8"));
const SITES = {
  Tailwind: tailwind.build(UTILITIES),
  Bootstrap: fs.readFileSync(resolve("bootstrap/dist/css/bootstrap.css"), "utf8"),
  "a reset and loud buttons": `* { margin: 0; padding: 0 }
    #app button { min-width: 8rem; margin: 1rem; padding: 1rem 2rem; border: 0; border-radius: 4px;
      background: white; color: white !important; transform: skew(9deg) }
    #app button::before { content: "→"; display: none; width: 3rem }`,
};

/** @type {(css: string, body: string, head?: string) => string} */
function pageWith(css, body, head = "") {
  const links = `<link rel="stylesheet" href="${put("site.css", css)}">${head}`;
  const start = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Site</title>';
  return put("site.html", `${start}${links}<body><main id="app">${body}</main>`);
}

/** @type {(snippet: string, classes?: string) => string} */
const filled = (snippet, classes = "") =>
  snippet.replace(/<!--.*-->/, CONTENT).replace('class="sp-hero', `class="${classes} sp-hero`);

/** @type {(page: Page, selector: string) => Promise<DOMRect>} */
const boxOf = (page, selector) =>
  page.evaluate(
    (wanted) => document.querySelector(wanted)?.getBoundingClientRect().toJSON(),
    selector,
  );

/** @type {(page: Page, selector: string, names: string[], part?: string) => Promise<string[]>} */
const styleOf = (page, selector, names, part = "") =>
  page.evaluate(
    (wanted, properties, pseudo) => {
      const style = getComputedStyle(document.querySelectorAll(wanted)[0], pseudo);
      return properties.map((name) => style.getPropertyValue(name));
    },
    selector,
    names,
    part,
  );

for (const engine of ENGINES) {
  describe(`the snippet in ${engine}`, () => {
    const visit = visitor(engine);

    for (const [name, css] of Object.entries(SITES)) {
      test(`with ${name}, the content and the pause button keep their shapes`, async () => {
        const page = await visit(pageWith(css, filled(riso.snippet)), PHONE);
        await canvasShows(page);
        const [headline, go, pause] = [
          await boxOf(page, "h1"),
          await boxOf(page, "#go"),
          await boxOf(page, ".sp-pause"),
        ];
        assert.ok(headline.left >= 16 && headline.right <= PHONE.width - 16);
        assert.ok(go.width < headline.width / 2);
        assert.deepEqual([pause.width, pause.height, pause.right], [44, 44, PHONE.width - 12]);
        assert.match(
          (await styleOf(page, ".sp-pause", ["background-color"]))[0],
          /^rgba\(0, 0, 0,/,
        );
        assert.deepEqual(
          await styleOf(page, ".sp-pause", ["display", "border-left-color", "left"], "::before"),
          ["block", "rgb(255, 255, 255)", "15px"],
        );
      });
    }

    const layered = `@layer reset, site; @layer site {
      .sp-hero { min-height: 256px; display: flex; color: black } }`;
    for (const [name, css] of Object.entries({ Tailwind: SITES.Tailwind, "any layer": layered })) {
      test(`${name} overrides the hero's defaults`, async () => {
        const page = await visit(pageWith(css, filled(riso.snippet, UTILITIES.join(" "))), DESKTOP);
        assert.deepEqual(await styleOf(page, ".sp-hero", ["min-height", "display", "color"]), [
          "256px",
          "flex",
          "rgb(0, 0, 0)",
        ]);
      });
    }

    test("both kinds play under a strict CSP, with the script in the head", async () => {
      server.intercept = (_, response) => {
        const policy = "default-src 'self'; base-uri 'none'; require-trusted-types-for 'script'";
        response.setHeader("Content-Security-Policy", policy);
      };
      const watcher = put(
        "watch.js",
        'var violations = []; addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));',
      );
      const head = `<script src="${watcher}"></script><script src="/riso/hero.js"></script>`;
      const body = mesh.snippet + riso.snippet.replace(/<script.*/, "");
      const page = await visit(pageWith("", body, head), DESKTOP);
      await canvasShows(page);
      await videosAre(page);
      assert.deepEqual(await page.evaluate("violations"), []);
    });

    test("a pasted snippet outlasts a rerun, behind a cache that holds the old style sheet", async () => {
      const name = `rerun-${engine}`;
      const first = bundle(name, "riso");
      const cached = first.read("hero.css");
      const second = bundle(
        name,
        "riso",
        "--seed",
        1,
        "--colors",
        "navy,gold",
        "--text-color",
        "red",
      );
      server.intercept = (url, response) =>
        url.href.endsWith("hero.css") && response.setHeader("Content-Type", "text/css").end(cached);
      const page = await visit(first.snippet);
      await canvasShows(page);
      await frames(page);
      assert.ok(server.requests.includes(second.url({ role: "poster" })));
      assert.deepEqual(await styleOf(page, ".sp-hero", ["height", "color"]), [
        "108px",
        "rgb(255, 0, 0)",
      ]);
    });
  });
}

describe("the snippet in chromium alone", () => {
  const visit = visitor("chromium");

  test("Tailwind overrides the defaults without JavaScript too", async () => {
    const page = await visit(pageWith(SITES.Tailwind, filled(riso.snippet, "min-h-64")), {
      ...DESKTOP,
      prepare: (each) => each.setJavaScriptEnabled(false),
    });
    assert.equal((await boxOf(page, ".sp-hero")).height, 256);
  });

  test("the content sits in the part that --clear keeps plain, in either direction", async () => {
    const reset = "* { margin: 0; padding: 0 }";
    for (const direction of ["ltr", "rtl"]) {
      const body = `<div dir="${direction}">${filled(cleared.snippet)}</div>`;
      const page = await visit(pageWith(reset, body), { width: 1200, height: 700 });
      const { left, right } = await boxOf(page, "h1");
      assert.ok(left >= 24 && right <= 400, `${left} to ${right}`);
    }
    const page = await visit(pageWith(reset, filled(cleared.snippet)), PHONE);
    const [headline, go] = [await boxOf(page, "h1"), await boxOf(page, "#go")];
    assert.ok(Math.min(headline.left, headline.top) >= 16 && go.bottom <= 200, `${go.bottom}`);
  });

  test("a snippet that version 0.1.0 wrote plays the upgraded bundle", async () => {
    const folder = path.join(site, "hero");
    fs.cpSync(path.join(ROOT, "tests/released/public/hero"), folder, { recursive: true });
    const pasted = fs.readFileSync(path.join(folder, "hero.html"), "utf8");
    run(["bundle", "riso", "-o", folder, "--base-url", "/hero/", "--size", "192x108"]);
    const page = await visit(pasted);
    await canvasShows(page);
    assert.equal((await boxOf(page, "canvas")).height, 108);
  });

  test("axe-core finds nothing in a preview", async () => {
    const page = await visit("/riso/index.html", DESKTOP);
    await canvasShows(page);
    await page.addScriptTag({ path: resolve("axe-core") });
    assert.deepEqual(await page.evaluate("axe.run().then((found) => found.violations)"), []);
  });
});
