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

const WITH_CHUNKS = `
  #include <common>
  #include <dithering_pars_fragment>
  #include <fog_pars_fragment>
  #include <logdepthbuf_pars_fragment>
  varying vec2 vUv;
  uniform vec3 uInk;
  void main() {
    #include <logdepthbuf_fragment>
    pc_fragColor = vec4(uInk * vUv.x, vUv.y);
    #include <colorspace_fragment>
    #include <fog_fragment>
    #include <premultiplied_alpha_fragment>
    #include <dithering_fragment>
  }`;

// Each band of rows shows other functions. The depths are exact, and run past both ends.
const PACKING = `
  #include <packing>
  uniform vec3 uInk;
  void main() {
    float depth = (gl_FragCoord.x - 4.5) * (193711.0 / 16777216.0), z = -1.0 - 8.0 * abs(depth);
    vec4 color = vec4(uInk.g, fract(depth), 0.3, 0.8);
    vec3 bands[9] = vec3[](
      packDepthToRGBA(depth).rgb,
      packDepthToRGB(depth),
      vec3(packDepthToRG(depth), packDepthToRGBA(depth / 8.0).a),
      fract(64.0 * vec3(unpackRGBAToDepth(color), unpackRGBToDepth(color.rgb), unpackRGToDepth(color.rg))),
      packNormalToRGB(unpackRGBToNormal(color.rgb)),
      pack2HalfToRGBA(color.gr).rgb,
      vec3(unpackRGBATo2Half(color), pack2HalfToRGBA(color.rg).a),
      vec3(viewZToOrthographicDepth(z, 1.0, 9.0), viewZToPerspectiveDepth(z, 1.0, 9.0), 0.0),
      vec3(orthographicDepthToViewZ(depth, 1.0, 9.0), perspectiveDepthToViewZ(depth, 1.0, 9.0), 0.0) / -9.0);
    gl_FragColor = vec4(bands[int(gl_FragCoord.y) % 9], 1.0);
  }`;

/**
 * @typedef {object} Scene
 * @property {string} fragmentShader
 * @property {boolean} [toneMapped]
 * @property {object} [material] Settings of the ShaderMaterial.
 * @property {"Fog" | "FogExp2"} [fog]
 */

/**
 * Runs in the page.
 * @param {Scene & {url: string, time: number, ink: string}} job
 */
async function draw({ url, fragmentShader, toneMapped, material: settings, fog, time, ink }) {
  const THREE = await import(url);
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  if (toneMapped) renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.setSize(innerWidth, innerHeight);
  renderer.domElement.style.cssText += "position: fixed; inset: 0";
  document.body.replaceChildren(renderer.domElement);
  const material = new THREE.ShaderMaterial({
    vertexShader: `varying vec2 vUv; varying float vFogDepth;
      void main() { vUv = uv; vFogDepth = 2.0; gl_Position = vec4(position, 1.0); }`,
    fragmentShader,
    uniforms: {
      ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog),
      uTime: { value: time },
      uInk: { value: new THREE.Color(ink) },
    },
    transparent: true,
    fog: Boolean(fog),
    ...settings,
  });
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
  if (fog) scene.fog = new THREE[fog](0x00ff00, 0.4, 5);
  renderer.render(scene, new THREE.OrthographicCamera(-1, 1, 1, -1, 0, 1));
}

test("three.js", async (t) => {
  const { url } = await serve(path.join(ROOT, "tests/browser/node_modules/three/build"));
  const browser = await launch("chromium");
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: WIDTH, height: HEIGHT });
  await page.goto(url);

  const fog = ["-D", "USE_FOG", "--set", "fogColor=lime", "--set", "vFogDepth=2"];
  /** @type {(Scene & {name: string, options?: string[]})[]} */
  const cases = [
    { name: "linear output", fragmentShader: shader("") },
    { name: "sRGB output", fragmentShader: shader(ENDING) },
    { name: "ACES tone mapping", fragmentShader: shader(ENDING), toneMapped: true },
    { name: "packing", fragmentShader: PACKING },
    { name: "transparency, with idle chunks", fragmentShader: WITH_CHUNKS },
    {
      name: "premultiplied alpha and dithering",
      fragmentShader: WITH_CHUNKS,
      material: { premultipliedAlpha: true, dithering: true },
      options: ["-D", "PREMULTIPLIED_ALPHA", "-D", "DITHERING"],
    },
    {
      name: "fog",
      fragmentShader: WITH_CHUNKS,
      fog: "Fog",
      options: [...fog, "--set", "fogNear=0.4", "--set", "fogFar=5"],
    },
    {
      name: "exponential fog",
      fragmentShader: WITH_CHUNKS,
      fog: "FogExp2",
      options: [...fog, "-D", "FOG_EXP2", "--set", "fogDensity=0.4"],
    },
  ];
  for (const { name, options: extra = [], ...job } of cases) {
    await t.test(name, async () => {
      await page.evaluate(draw, { ...job, url: `${url}/three.module.js`, time: TIME, ink: INK });
      const theirs = await screenshot(page);

      const [source, picture] = ["a.frag", "a.png"].map((file) => path.join(scratch(), file));
      fs.writeFileSync(source, job.fragmentShader);
      const options = ["--size", `${WIDTH}x${HEIGHT}`, "--time", TIME, "--set", `uInk=${INK}`];
      if (job.toneMapped) options.push("-D", "TONE_MAPPING");
      run(["render", source, "-o", picture, ...options, ...extra]);
      const errors = readPng(picture).data.map((level, i) => Math.abs(level - theirs.data[i]));
      assert.ok(Math.max(...errors) <= 1, `off by up to ${Math.max(...errors)} levels`);
    });
  }
});
