// The npm package's launcher, around the system's build. Other systems and their engines are mocked.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { translate } from "../../packaging/npm/container.mjs";
import { PROGRAM, ROOT, readPng, scratch } from "./support.mjs";

const KINDS = path.join(PROGRAM, "../../packaging/value-kinds.json");
const folder = scratch();
const launcher = path.join(folder, "launcher.mjs");
for (const name of ["launcher.mjs", "container.mjs"])
  fs.copyFileSync(path.join(ROOT, "packaging/npm", name), path.join(folder, name));
fs.copyFileSync(KINDS, path.join(folder, "value-kinds.json"));
fs.mkdirSync(path.join(folder, "bin"));
fs.symlinkSync(PROGRAM, path.join(folder, "bin/shaderpress"));

/**
 * Runs the launcher as if on a Mac that has these engines.
 * @param {string[]} engines
 * @param {string[]} args
 */
function onMac(engines, args, env = {}) {
  const [bin, cwd] = ["bin", "site"].map((name) => fs.mkdtempSync(path.join(folder, name)));
  const mock = path.join(ROOT, "tests/browser/mock-engine.mjs");
  for (const engine of engines) {
    const script = `#!/bin/sh\nexec "${process.execPath}" "${mock}" ${engine} "$@"\n`;
    fs.writeFileSync(path.join(bin, engine), script, { mode: 0o755 });
  }
  const log = path.join(bin, "log");
  const preload = path.join(bin, "mac.cjs");
  fs.writeFileSync(preload, 'Object.defineProperty(process, "platform", { value: "darwin" });');
  const done = spawnSync(process.execPath, ["--require", preload, launcher, ...args], {
    cwd,
    env: { PATH: bin, ENGINE_LOG: log, SHADERPRESS: PROGRAM, ...env },
    encoding: "utf8",
  });
  /** @type {string[]} */
  const called = fs.existsSync(log) ? JSON.parse(fs.readFileSync(log, "utf8")) : [];
  return { ...done, cwd, called };
}

describe("on Linux", () => {
  test("it passes on the output and the exit status", () => {
    const done = spawnSync(process.execPath, [launcher, "show", "a b"], { encoding: "utf8" });
    assert.equal(done.status, 2);
    assert.match(done.stderr, /unknown look 'a b'/);
  });

  test("it hands a signal to the program, and dies of it", async () => {
    const args = "render riso --size 8x8 --duration 9999 --format rgba -o -".split(" ");
    const child = spawn(process.execPath, [launcher, ...args]);
    await once(child.stdout, "data");
    child.stdout.resume();
    child.kill("SIGTERM");
    assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
  });
});

describe("on a Mac", () => {
  test("it runs in Docker as the user, with the current folder shared", () => {
    const args = ["render", "riso", "--size", "8x6", "-o", "a $b.png"];
    const { status, cwd, called } = onMac(["docker", "podman"], args);
    assert.equal(status, 0);
    assert.equal(readPng(path.join(cwd, "a $b.png")).height, 6);
    assert.deepEqual([called[0], ...called.slice(-args.length)], ["docker", ...args]);
    assert.ok(called.includes(`--user=${process.getuid?.()}:${process.getgid?.()}`));
    const shares = called.map((word) => /source=(.*),target=\1$/.exec(word)?.[1]);
    assert.ok(shares.some((share) => share && cwd.startsWith(share)));
  });

  test("the program's exit status is kept, and the engine's own becomes 1", () => {
    assert.equal(onMac(["docker"], ["render", "riso", "-o", "a.png", "--check"]).status, 3);
    assert.equal(onMac(["docker"], ["--version"], { ENGINE_STATUS: "125" }).status, 1);
  });

  test("it takes Podman if Docker is not running", () => {
    assert.equal(onMac(["docker", "podman"], ["list"], { STOPPED: "docker" }).called[0], "podman");
  });

  test("it says what to install, or to start", () => {
    const { status, stderr } = onMac([], ["list"]);
    assert.equal(status, 1);
    assert.match(stderr, /^shaderpress: .* install Docker Desktop .* or Podman/);
    assert.match(onMac(["podman"], ["list"], { STOPPED: "podman" }).stderr, /podman is not running/);
  });
});

describe("paths", () => {
  const kinds = JSON.parse(fs.readFileSync(KINDS, "utf8"));

  test("a Mac's stay as they are, and their folders are shared", () => {
    const folders = ["/Users/ann", "/Volumes/Art", "/tmp", "/etc"];
    /** @param {string} name */
    const isFolder = (name) => folders.includes(name);
    const args = "render ../a.frag -I/Volumes/Art/lib --output=/tmp/a.png --base-url /etc/x -o /dev/null";
    const found = translate({ path: path.posix, cwd: "/Users/ann/site", isFolder }, args.split(" "), kinds);
    assert.equal(found.args.join(" "), args);
    assert.deepEqual(found.mounts, folders.slice(0, 3).map((source) => ({ source, target: source })));
  });

  test("those of Windows are rewritten, and other text is not", () => {
    const host = { path: path.win32, cwd: "c:\\Users\\Ann B\\site", isFolder: () => true };
    const pairs = [
      ["render", "render"],
      ["--quiet", "--quiet"],
      [".\\art\\a.frag", "./art/a.frag"],
      ["-o", "-o"],
      ["C:\\Users\\Ann B\\out\\%04d.png", "../out/%04d.png"],
      ["--texture=iChannel0=D:\\photos\\a=b.jpg", "--texture=iChannel0=/d/photos/a=b.jpg"],
      ["-I\\\\nas\\art\\lib", "-I/nasart/lib"],
      ["--dark-selector", "--dark-selector"],
      [".md\\:dark", ".md\\:dark"],
      ["--base-url=/hero/", "--base-url=/hero/"],
      ["--", "--"],
      ["-x\\y", "-x/y"],
    ];
    assert.deepEqual(translate(host, pairs.map(([given]) => given), kinds), {
      args: pairs.map(([, seen]) => seen),
      mounts: [
        { source: "C:\\", target: "/c" },
        { source: "D:\\", target: "/d" },
        { source: "\\\\NAS\\ART\\", target: "/nasart" },
      ],
      workdir: "/c/Users/Ann B/site",
    });
  });
});
