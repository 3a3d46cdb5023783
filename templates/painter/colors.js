// Colours that arrive in the browser, made ready as job/job.c and color/ramp.c would make them.

/** @type {(hex: string) => number[]} sRGB on 0..1. */
const hexLevels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);

/** @type {(bytes: number[]) => string} */
const bytesHex = (bytes) => `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;

/**
 * Any CSS colour as opaque hex. The browser does the parsing.
 * @param {string} text
 */
function cssColorHex(text) {
  const swatch = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  // A canvas keeps its last style when it is given one that is no colour.
  const styles = ["red", "blue"].map((last) => {
    swatch.fillStyle = last;
    swatch.fillStyle = text.trim().replace(/^[\da-f]+$/i, "#$&");
    return swatch.fillStyle;
  });
  if (styles[0] !== styles[1]) throw new TypeError(`"${text}" is not a CSS colour`);
  swatch.fillRect(0, 0, 1, 1);
  return bytesHex([...swatch.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
}

/** @type {(rows: number[][], vector: number[]) => number[]} */
const transformed = (rows, [x, y, z]) => rows.map(([a, b, c]) => a * x + b * y + c * z);

/** @type {(hex: string) => number[]} By Björn Ottosson's definition. */
function hexOklab(hex) {
  const light = hexLevels(hex).map((v) => (v > 0.04045 ? ((v + 0.055) / 1.055) ** 2.4 : v / 12.92));
  const toCones = [
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
  ];
  const toLab = [
    [0.2104542553, 0.793617785, -0.0040720468],
    [1.9779984951, -2.428592205, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.808675766],
  ];
  return transformed(toLab, transformed(toCones, light).map(Math.cbrt));
}

/** @type {(lab: number[]) => string} */
function oklabHex(lab) {
  const toCones = [
    [1, 0.3963377774, 0.2158037573],
    [1, -0.1055613458, -0.0638541728],
    [1, -0.0894841775, -1.291485548],
  ];
  const toLight = [
    [4.0767416621, -3.3077115913, 0.2309699292],
    [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.707614701],
  ];
  const cones = transformed(toCones, lab).map((v) => v ** 3);
  const levels = transformed(toLight, cones).map((v) =>
    v > 0.0031308 ? 1.055 * v ** (1 / 2.4) - 0.055 : v * 12.92,
  );
  return bytesHex(levels.map((level) => Math.round(clamped(level, 0, 1) * 255)));
}

/** @type {(value: number, least: number, most: number) => number} */
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(hex: string, count: number) => string[]} Darker and lighter shades, with the colour. */
function rampAround(hex, count) {
  const [darkest, lightest, last] = [0.2, 0.94, count - 1];
  const [from, a, b] = hexOklab(hex);
  const height = (from - darkest) / (lightest - darkest);
  const middle = clamped(Math.round(height * last), 1, last - 1);
  const place = height < 0.12 ? 0 : height > 0.96 ? last : middle;
  return Array.from({ length: count }, (_, i) => {
    if (i === place) return hex;
    const share = i < place ? (place - i) / place : (i - place) / (last - place);
    const away = ((i < place ? 300 : 100) * Math.PI) / 180 - Math.atan2(b, a);
    const turn = clamped(Math.atan2(Math.sin(away), Math.cos(away)), -0.7, 0.7);
    const hue = Math.atan2(b, a) + turn * share;
    const lightness = from + ((i < place ? darkest : lightest) - from) * share;
    const fullest = Math.hypot(a, b) / Math.max(4 * from * (1 - from), 0.3);
    for (let chroma = fullest * (1 - 0.72 * share * share); ; chroma *= 0.96) {
      const wanted = [lightness, chroma * Math.cos(hue), chroma * Math.sin(hue)];
      const got = hexOklab(oklabHex(wanted));
      if (chroma < 0.005 || Math.hypot(got[1] - wanted[1], got[2] - wanted[2]) < 0.004)
        return oklabHex(wanted);
    }
  });
}

/** @type {(inks: string[], paper: string) => string[]} The others lead away from the paper. */
function onPaper(inks, paper) {
  /** @param {string} ink */
  const gap = (ink) => Math.abs(hexOklab(ink)[0] - hexOklab(paper)[0]);
  const ordered = gap(inks[inks.length - 1]) < gap(inks[0]) ? [...inks].reverse() : inks;
  return [paper, ...ordered.filter((ink) => ink !== paper)];
}

/**
 * @param {string[]} given In hex, as is `background`.
 * @param {string | null} background
 * @param {{art: LookArt, isInked: boolean}} how
 */
function drawnColors(given, background, { art, isInked }) {
  let colors = given.length === 1 ? rampAround(given[0], isInked ? 3 : 4) : given;
  if (isInked && background) colors = onPaper(colors, background);
  colors = colors.slice(0, 16);
  const gain = !art.isSmooth && colors.length > 3 ? 2 - 2 / (colors.length - 1) : 1;
  return { colors, background, gain };
}
