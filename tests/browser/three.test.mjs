// A ShaderMaterial's fragment shader gives the picture that three.js gives in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, launch, readPng, run, scratch, screenshot, serve } from "./support.mjs";

const [WIDTH, HEIGHT, TIME, INK] = [96, 54, 1.25, "#ff48b0"];

/** @param {string} ending */
const shader = (ending) => `
  #include <common>
  varying vec2 vUv;
  uniform float uTime;
  uniform vec3 uInk;
  void main() {
    vec2 p = inverse(mat2(2.0, 0.5, -0.5, 1.0)) * vUv;
    float wave = pow2(sin(p.x * PI2 + uTime)) + 0.1 * round(3.0 * vUv.y);
    vec3 glow = vec3(equirectUv(normalize(vec3(vUv, 1.0))), luminance(uInk) * average(uInk));
    gl_FragColor = vec4(mix(uInk, glow, saturate(wave)) * max3(glow + 0.5), 1.0);
    ${ending}
  }`;
const ENDING = "#include <tonemapping_fragment>\n#include <colorspace_fragment>";

/**
 * Runs in the page.
 * @param {{url: string, fragmentShader: string, toneMapped: boolean, time: number, ink: string}} job
 */
async function draw({ url, fragmentShader, toneMapped, time, ink }) {
  const THREE = await import(url);
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  if (toneMapped) renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.setSize(innerWidth, innerHeight);
  renderer.domElement.style.cssText += "position: fixed; inset: 0";
  document.body.replaceChildren(renderer.domElement);
  const material = new THREE.ShaderMaterial({
    vertexShader: "varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position, 1.0); }",
    fragmentShader,
    uniforms: { uTime: { value: time }, uInk: { value: new THREE.Color(ink) } },
  });
  const quad = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  renderer.render(quad, new THREE.OrthographicCamera(-1, 1, 1, -1, 0, 1));
}

test("three.js", async (t) => {
  const { url } = await serve(path.join(ROOT, "tests/browser/node_modules/three/build"));
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: WIDTH, height: HEIGHT });
  await page.goto(url);

  const cases = [
    { name: "linear output", fragmentShader: shader(""), toneMapped: false },
    { name: "sRGB output", fragmentShader: shader(ENDING), toneMapped: false },
    { name: "ACES tone mapping", fragmentShader: shader(ENDING), toneMapped: true },
  ];
  for (const { name, ...job } of cases) {
    await t.test(name, async () => {
      await page.evaluate(draw, { ...job, url: `${url}/three.module.js`, time: TIME, ink: INK });
      const theirs = await screenshot(page);

      const [source, picture] = ["a.frag", "a.png"].map((file) => path.join(scratch(), file));
      fs.writeFileSync(source, job.fragmentShader);
      const options = ["--size", `${WIDTH}x${HEIGHT}`, "--time", TIME, "--set", `uInk=${INK}`];
      if (job.toneMapped) options.push("-D", "TONE_MAPPING");
      run(["render", source, "-o", picture, ...options]);
      const errors = readPng(picture).data.map((level, i) => Math.abs(level - theirs.data[i]));
      assert.ok(Math.max(...errors) <= 1, `off by up to ${Math.max(...errors)} levels`);
    });
  }
});
