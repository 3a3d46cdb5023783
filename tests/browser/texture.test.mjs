// An image with a colour profile gives a shader the values that it gives in Chromium's WebGL.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { ROOT, launch, readPng, run, scratch, serve } from "./support.mjs";

const COPY = "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }";

/**
 * Runs in the page.
 * @param {string} url
 */
async function upload(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const gl = /** @type {WebGL2RenderingContext} */ (
    document.createElement("canvas").getContext("webgl2")
  );
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(image.width * image.height * 4);
  gl.readPixels(0, 0, image.width, image.height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  return { size: `${image.width}x${image.height}`, data: [...data] };
}

/** A PNG of many colours, whose gAMA chunk says that they are in linear light. */
function linearPng() {
  const png = Object.assign(new PNG({ width: 16, height: 16 }), { gamma: 1 });
  png.data.forEach((_, i) => (png.data[i] = i % 4 === 3 ? 255 : (i * 37) % 251));
  return PNG.sync.write(png);
}

test("colour profiles", async (t) => {
  const folder = scratch();
  const [source, picture] = ["a.frag", "out.png"].map((file) => path.join(folder, file));
  fs.writeFileSync(source, COPY);
  const { url } = await serve(folder);
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);

  const images = {
    "p3.png": fs.readFileSync(path.join(ROOT, "tests/inputs/display-p3.png")),
    "linear.png": linearPng(),
  };
  for (const [name, bytes] of Object.entries(images)) {
    await t.test(name, async () => {
      const file = path.join(folder, name);
      fs.writeFileSync(file, bytes);
      const { size, data } = await page.evaluate(upload, `${url}/${name}`);
      assert.notDeepEqual(data, [...readPng(file).data]);
      run(["render", source, "-o", picture, "--size", size, "--texture", `iChannel0=${file}`]);
      const errors = readPng(picture).data.map((level, i) => Math.abs(level - data[i]));
      assert.ok(Math.max(...errors) <= 1, `off by up to ${Math.max(...errors)} levels`);
    });
  }
});
