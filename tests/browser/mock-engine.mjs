// Stands in for docker and podman. It notes its arguments, and runs the program where it is.
import { spawnSync } from "node:child_process";
import fs from "node:fs";

const { ENGINE_LOG = "", ENGINE_STATUS, STOPPED = "", SHADERPRESS = "" } = process.env;
const [engine, ...args] = process.argv.slice(2);
if (STOPPED.includes(engine)) process.exit(1);
if (args[0] === "version") process.exit(0);

fs.writeFileSync(ENGINE_LOG, JSON.stringify([engine, ...args]));
const image = args.findIndex((word) => word.startsWith("docker.io/"));
const cwd = args.find((word) => word.startsWith("--workdir="))?.slice("--workdir=".length);
const { status } = spawnSync(SHADERPRESS, args.slice(image + 2), { cwd, stdio: "inherit" });
process.exit(Number(ENGINE_STATUS ?? status ?? 1));
