// Runs the package in a stock container, which sees the user's files and has no network.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

// The package brings its own libraries, so it needs only this image's shell.
const IMAGE = "docker.io/library/debian:12-slim";
const PACKAGE = "/.shaderpress";
const SCRATCH = "/.scratch";
// The engine's own failures, which it has already explained.
const ENGINE_STATUSES = [125, 126, 127];

/**
 * @typedef {Record<string, "path" | "named-path" | "text" | undefined>} ValueKinds
 *   What each option takes, by its spellings. A flag has no entry.
 * @typedef {object} Host
 * @property {path.PlatformPath} path
 * @property {string} cwd
 * @property {(path: string) => boolean} isFolder
 */

/**
 * The arguments, with `change` applied to every path. Other text, such as a title, stays as it is.
 * @param {string[]} args
 * @param {ValueKinds} kinds
 * @param {(path: string) => string} change
 */
function changePaths(args, kinds, change) {
  /** @type {ValueKinds[string]} */
  let awaited;
  let hasOptions = true;
  /** @param {ValueKinds[string]} kind @param {string} value */
  const changeValue = (kind, value) => {
    const start = kind === "named-path" ? value.indexOf("=") + 1 : 0;
    return kind && kind !== "text" ? value.slice(0, start) + change(value.slice(start)) : value;
  };
  return args.map((word) => {
    const kind = awaited;
    awaited = undefined;
    if (kind && !word.startsWith("--")) return changeValue(kind, word);
    hasOptions &&= word !== "--";
    const [lead, long, short] = (hasOptions && /^(--[^=]*)=?|^(-.)/.exec(word)) || [];
    if (!lead) return change(word);
    if (word === (long ?? short)) awaited = kinds[word];
    return awaited ? word : lead + changeValue(kinds[long ?? short], word.slice(lead.length));
  });
}

/**
 * Where the container sees an absolute path: at the same place, or for `C:\site`, at `/c/site`.
 * @param {Host} host
 * @param {string} absolute
 */
function inside(host, absolute) {
  const { root } = host.path.parse(absolute);
  const parts = absolute.slice(root.length).split(host.path.sep);
  return path.posix.join("/", root.replace(/\W/g, "").toLowerCase(), ...parts);
}

/**
 * The folder to share for a path. It is wide, since presets and shaders name files beside and above
 * themselves: a whole drive on Windows, and elsewhere one such as `/Users/ann`.
 * @param {Host} host
 * @param {string} absolute
 */
function shareFor(host, absolute) {
  const { root } = host.path.parse(absolute);
  if (root !== "/") return root.toUpperCase();
  const [, first, second = ""] = absolute.split("/");
  return first && first !== "dev"
    ? [path.posix.join("/", first, second), `/${first}`].find(host.isFolder)
    : undefined;
}

/**
 * The command line as the container must see it, and the folders that it needs.
 * @param {Host} host
 * @param {string[]} args
 * @param {ValueKinds} kinds
 */
export function translate(host, args, kinds) {
  const shares = new Set([shareFor(host, host.cwd)]);
  const changed = changePaths(args, kinds, (given) => {
    const absolute = host.path.resolve(host.cwd, given);
    shares.add(shareFor(host, absolute));
    if (host.path.sep === "/") return given;
    // A relative path means the same on both sides, so the reports can be used as they are.
    const near = host.path.isAbsolute(given) ? host.path.relative(host.cwd, absolute) || "." : given;
    return host.path.isAbsolute(near) ? inside(host, absolute) : near.replaceAll("\\", "/");
  });
  const mounts = [...shares].flatMap((source) =>
    source ? [{ source, target: inside(host, source) }] : [],
  );
  return { args: changed, mounts, workdir: inside(host, host.cwd) };
}

/** The option's value is a row of CSV. @param {string[]} fields */
function mount(...fields) {
  const quoted = fields.map((text) => (/[,"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));
  return `--mount=type=bind,${quoted.join(",")}`;
}

function findEngine() {
  let stopped;
  for (const engine of ["docker", "podman"]) {
    const { error, status } = spawnSync(engine, ["version"], { stdio: "ignore" });
    if (status === 0) return engine;
    if (!error) stopped ??= engine;
  }
  throw new Error(
    `on ${process.platform} ${process.arch} it runs in a container, ` +
      (stopped
        ? `but ${stopped} is not running; start it, and check with '${stopped} version'`
        : "so install Docker Desktop (https://docs.docker.com/desktop/) or Podman (https://podman.io/)"),
  );
}

/**
 * @param {string} folder the package's
 * @param {string[]} given the command line
 * @returns {import("./launcher.mjs").Command}
 */
export function inContainer(folder, given) {
  const engine = findEngine();
  const kinds = JSON.parse(fs.readFileSync(path.join(folder, "value-kinds.json"), "utf8"));
  /** @param {string} name */
  const isFolder = (name) => fs.existsSync(name) && fs.statSync(name).isDirectory();
  const { args, mounts, workdir } = translate({ path, cwd: process.cwd(), isFolder }, given, kinds);
  // Podman's root is the user already. Docker's would own the files that it writes.
  const user = process.getuid && process.getgid && `${process.getuid()}:${process.getgid()}`;
  const own = engine === "podman" ? ["--read-only-tmpfs=false"] : user ? [`--user=${user}`] : [];
  return {
    file: engine,
    args: [
      ...["run", "--rm", "--interactive", "--init", "--platform=linux/amd64", "--network=none"],
      // A file that is written outside the shared folders then fails, instead of vanishing.
      ...["--read-only", `--tmpfs=${SCRATCH}:mode=1777`, ...own],
      ...[`--env=HOME=${SCRATCH}`, `--env=TMPDIR=${SCRATCH}`, `--workdir=${workdir}`],
      mount(`source=${path.resolve(folder)}`, `target=${PACKAGE}`, "readonly"),
      ...mounts.map(({ source, target }) => mount(`source=${source}`, `target=${target}`)),
      ...[IMAGE, `${PACKAGE}/bin/shaderpress`, ...args],
    ],
    statusFor: (status) => (ENGINE_STATUSES.includes(status) ? 1 : status),
  };
}
