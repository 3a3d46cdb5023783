// The packed file, installed as a web team would. `scripts/test --portable` builds it and runs this.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { canvasShows, site, videosAre, visitor } from "../browser/hero.mjs";
import { PROGRAM, ROOT, run, scratch } from "../browser/support.mjs";

const VERSION = run(["--version"]).stdout.trim().replace(" ", "-");
const PACKED = path.join(ROOT, "build-portable", `${VERSION}.tgz`);

// The sites find Next.js and React in the folder above them.
const sites = scratch();
fs.symlinkSync(path.join(ROOT, "tests/browser/node_modules"), path.join(sites, "node_modules"));

/**
 * @param {string} cwd
 * @param {string[]} command
 */
function shell(cwd, [file, ...args], { status = 0, env = {} } = {}) {
  const options = { cwd, env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env } };
  const done = spawnSync(file, args, { ...options, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.equal(done.status, status, done.error?.message ?? done.stdout + done.stderr);
  return done;
}

/** A new folder with the contents of some under tests/. @param {string[]} sources */
function copyOf(...sources) {
  const folder = fs.mkdtempSync(path.join(sites, "a site, "));
  for (const source of sources)
    fs.cpSync(path.join(ROOT, "tests", source), folder, { recursive: true });
  return folder;
}

/**
 * Installs the package in a site, builds the site, and serves the result.
 * @param {string} folder
 * @param {string} result
 */
function deploy(folder, result) {
  shell(folder, ["npm", "install", "-D", "--ignore-scripts", "--no-audit", PACKED]);
  shell(folder, ["npx", "--no", "shaderpress", "build", "--check"], { status: 3 });
  shell(folder, ["npm", "run", "build"]);
  shell(folder, ["npx", "--no", "shaderpress", "build", "--check"]);
  fs.cpSync(path.join(folder, result), site, { recursive: true });
}

describe("the plain tarball", () => {
  const unpacked = copyOf();
  shell(unpacked, ["tar", "-xf", PACKED]);
  const folder = path.join(unpacked, "package");
  const program = path.join(folder, "bin/shaderpress");

  test("it is at most 80 MB", () => assert.ok(fs.statSync(PACKED).size <= 80e6));

  test("it has a licence for each source", () => {
    const licences = path.join(folder, "licenses");
    const sources = fs.readFileSync(path.join(licences, "SOURCES"), "utf8").trim().split("\n");
    const names = sources.map((line) => line.split("=")[0]);
    for (const name of ["ffmpeg", "x264", "mesa", "glibc", "fonts-inter"])
      assert.ok(names.includes(name), name);
    for (const name of [...names, "common-licenses/GPL-3"])
      assert.ok(fs.statSync(path.join(licences, name)).size > 100, name);
  });

  test("it writes the system build's bytes, and loads nothing of the system's", () => {
    const [portable, system] = [copyOf("portable/sampler"), copyOf("portable/sampler")];
    const { stderr } = shell(portable, [program, "build"], { env: { LD_DEBUG: "files" } });
    const log = stderr.slice(stderr.indexOf("/lib/shaderpress"));
    const loaded = [...log.matchAll(/calling init: (.*)/g)].map(([, library]) => library);
    assert.ok(loaded.length > 50);
    assert.deepEqual(loaded.filter((library) => !library.startsWith(folder)), []);
    shell(system, [PROGRAM, "build"]);
    shell(sites, ["diff", "-r", portable, system]);
  });
});

describe("with one prebuild line", () => {
  const visit = visitor("chromium");

  test("a Vite site plays its hero", async () => {
    deploy(copyOf("portable/vite-site"), "dist");
    const page = await visit("/index.html");
    await videosAre(page);
    assert.equal(await page.$eval("img#tile", (image) => image.naturalWidth), 192);
  });

  test("a Next.js site plays its hero", async () => {
    deploy(copyOf("browser/next-app", "portable/next-site"), "out");
    await canvasShows(await visit("/index.html"));
  });
});
