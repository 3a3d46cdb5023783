// What a DPR 2 visitor downloads for the default hero, and how good the video is. It takes minutes.
// Give it a folder to keep the files for another run.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { launch, PROGRAM, run, scratch, serve } from "./support.mjs";

const folder = process.argv[2] ?? scratch();
const server = await serve(folder);
const SIZE = ["--size", "1440x810"];

/**
 * RGB PSNR against the lossless frames, with chroma enlarged by nearest neighbour.
 * @param {string[]} look
 * @param {string} video
 */
function decibels(look, video) {
  const frames = [PROGRAM, "render", ...look, ...SIZE, "--dpr", "2", "--duration", "8"];
  const script = `"$@" --loop auto -q -o - --format rgba |
    ffmpeg -i "$VIDEO" -f rawvideo -pix_fmt rgb0 -s 2880x1620 -r 30 -i - -filter_complex "
      [0]scale=flags=neighbor+accurate_rnd+full_chroma_int,format=gbrp,settb=1/30,setpts=N[a];
      [1]format=gbrp,settb=1/30,setpts=N[b]; [a][b]psnr" -f null -`;
  const env = { ...process.env, VIDEO: path.join(folder, video) };
  const { stderr } = spawnSync("sh", ["-c", script, "sh", ...frames], { env, encoding: "utf8" });
  return Number(/average:(\S+)/.exec(stderr)?.[1]).toFixed(1);
}

/**
 * The files that Chromium asks for until the video has wrapped.
 * @param {string} address
 */
async function filesFetched(address) {
  const browser = await launch();
  const page = await browser.newPage();
  await page.setViewport({ width: 1440, height: 810, deviceScaleFactor: 2 });
  server.requests.length = 0;
  await page.goto(server.url + address);
  await page.waitForFunction(
    () => {
      const video = document.querySelector("video");
      return video?.played.length && video.played.end(0) > video.duration - 0.1;
    },
    { timeout: 0 },
  );
  await browser.close();
  return [...new Set(server.requests)];
}

/** @param {string} file */
const bytesOf = (file) => fs.statSync(path.join(folder, file)).size;

console.log("| Look | Download | Its video | `render`'s MP4 | H.264 fallback |\n|---|---|---|---|---|");
for (const look of [["riso"], ["plasma", "--set", "grain=0"]]) {
  const [name] = look;
  run(["bundle", name, ...SIZE, "-o", path.join(folder, name)]);
  run(["render", name, ...SIZE, "--dpr", 2, "-o", path.join(folder, `${name}.mp4`)]);
  const fetched = await filesFetched(`/${name}/index.html`);
  const fallback = fs.readdirSync(path.join(folder, name)).find((file) => /2x.*mp4$/.test(file));
  const cells = [
    name,
    `${fetched.reduce((sum, file) => sum + bytesOf(file), 0)} bytes`,
    `${decibels(look, fetched.find((file) => file.includes("/loop-")) ?? "")} dB`,
    `${decibels(look, `${name}.mp4`)} dB`,
    `${bytesOf(`${name}/${fallback}`)} bytes`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}
