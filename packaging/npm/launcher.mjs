#!/usr/bin/env node
// What `npx shaderpress` starts. It runs the Linux build, in a container on any other system.
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";

/** @typedef {{file: string, args: string[], statusFor: (status: number) => number}} Command */

/** @type {NodeJS.Signals[]} */
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP"];

/** @param {unknown} error */
function fail(error) {
  console.error(`shaderpress: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}

/** @param {Command} command */
function run({ file, args, statusFor }) {
  const child = spawn(file, args, { stdio: "inherit" });
  for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
  child.on("error", fail);
  child.on("exit", (status, signal) => {
    process.exitCode = statusFor(status ?? 1);
    if (!signal) return;
    // Dying of the signal, rather than exiting, tells a calling shell to stop too.
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

const folder = fileURLToPath(new URL(".", import.meta.url));
const args = process.argv.slice(2);
if (process.platform === "linux" && process.arch === "x64")
  run({ file: `${folder}bin/shaderpress`, args, statusFor: (status) => status });
else import("./container.mjs").then(({ inContainer }) => run(inContainer(folder, args))).catch(fail);
