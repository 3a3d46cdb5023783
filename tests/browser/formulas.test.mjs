// The formulas that `import` finds must still hold long after the 20 seconds that it records.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

const code = fs.readFileSync(new URL("../../templates/import/formulas.js", import.meta.url));
const { Series, valueOf } = new Function(`${code}; return { Series, valueOf };`)();
const TIMES = Array.from({ length: 201 }, (_, i) => i / 10);

let seed = 7;
/** @type {(low: number, high: number) => number} */
const between = (low, high) =>
  low + ((seed = (seed * 48271) % 0x7fffffff) / 2 ** 31) * (high - low);

/** @param {number[]} rates */
function sines(rates) {
  const waves = rates.map((rate) => [Number(rate.toFixed(2)), between(0.2, 1), between(0, 6)]);
  return (/** @type {number} */ time) =>
    waves.reduce((sum, [rate, size, phase]) => sum + size * Math.sin(rate * time + phase), 0);
}

/** The formula's largest error, or null if none is found. @param {(time: number) => number} at */
function errorOf(at) {
  const sum = new Series(TIMES, TIMES.map(at).map(Math.fround)).explain();
  return sum && Math.max(...[0.5, 7.77, 60].map((time) => Math.abs(valueOf(sum, time) - at(time))));
}

test("two sines are found behind a fade-in", () => {
  for (let i = 0; i < 6; i++) {
    const goal = sines([between(0.2, 0.5), between(0.9, 3)]);
    assert.ok((errorOf((time) => goal(time) * Math.min(time / 2, 1)) ?? Infinity) < 0.01);
  }
});

test("a slow drift of many sines is not mistaken for one of three", () => {
  for (let i = 0; i < 3; i++) {
    const drift = sines([0.07, 0.13, 0.27, 0.35, 0.48].map((rate) => rate * between(1, 1.4)));
    assert.ok((errorOf(drift) ?? 0) < 0.05);
  }
});
