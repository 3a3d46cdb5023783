// Finds the formula behind a number that was seen at several moments and sizes. It runs in a tab of
// its own, with preset.js, where the page cannot reach it.

/** A canvas as a formula sees it. @typedef {{ width: number, height: number, dpr: number }} Frame */
/** @typedef {{ text: string, at: (time: number) => number }} Term */
/** A sum of terms, each with its factor. @typedef {[factor: number, term: Term][]} Sum */

/** The shortest decimal within `slack` of a number. @param {number} value */
function shorten(value, slack = Math.abs(value) * 6e-8) {
  if (!(Math.abs(value) > slack) || !Number.isFinite(value)) return 0;
  for (let digits = 1; digits < 12; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.abs(short - value) <= slack) return short;
  }
  return value;
}

/** @param {number[]} values */
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** Writes a sum such as "0.5 * $TIME - 1". An empty text stands for 1.
 * @param {[factor: number | string, text: string][]} parts */
function writeSum(parts) {
  const written = parts
    .filter(([factor]) => factor !== 0)
    .map(([factor, text]) => {
      if (!text) return String(factor);
      if (typeof factor === "string") return `(${factor}) * ${text}`;
      return Math.abs(factor) === 1 ? `${factor < 0 ? "-" : ""}${text}` : `${factor} * ${text}`;
    });
  return written.join(" + ").replaceAll("+ -", "- ") || "0";
}

/** The factors that bring a sum of `columns` closest to `values`, and what is left over.
 * @param {number[][]} columns @param {number[]} values */
function leastSquares(columns, values) {
  const dot = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
    a.reduce((sum, x, i) => sum + x * b[i], 0);
  const rows = columns.map((column) => [...columns, values].map((other) => dot(column, other)));
  rows.forEach((row, i) => {
    const pivot = row[i];
    row.forEach((x, j) => (row[j] = pivot > 1e-12 ? x / pivot : 0));
    for (const other of rows) {
      const share = other === row ? 0 : other[i];
      row.forEach((x, j) => (other[j] -= share * x));
    }
  });
  const factors = rows.map((row) => row[columns.length]);
  const errors = values.map((value, i) =>
    factors.reduce((rest, f, j) => rest - f * columns[j][i], value),
  );
  return { factors, worst: largest(errors), squares: dot(errors, errors) };
}

// Size ----------------------------------------------------------------------------------------

const ROUNDINGS = /** @type {const} */ (["floor", "round", "ceil"]);

/** Measures of a canvas, the likeliest first. @type {[string, (frame: Frame) => number][]} */
const MEASURES = (() => {
  /** @type {[string, (frame: Frame) => number][]} */
  const lengths = [
    ["$WIDTH", (f) => f.width],
    ["$HEIGHT", (f) => f.height],
    ["min($WIDTH, $HEIGHT)", (f) => Math.min(f.width, f.height)],
    ["max($WIDTH, $HEIGHT)", (f) => Math.max(f.width, f.height)],
    ["sqrt($WIDTH * $WIDTH + $HEIGHT * $HEIGHT)", (f) => Math.hypot(f.width, f.height)],
    ["sqrt($WIDTH * $HEIGHT)", (f) => Math.sqrt(f.width * f.height)],
  ];
  /** @type {[string, (frame: Frame) => number][]} */
  const units = [["1", () => 1], ["$DPR", (f) => f.dpr], ...lengths];
  const all = units.flatMap(([below, divisor]) =>
    units
      .filter(([above]) => above !== below)
      .map(
        ([above, dividend]) =>
          /** @type {[string, (frame: Frame) => number]} */ ([
            below === "1" ? above : `${above} / ${below}`,
            (f) => dividend(f) / divisor(f),
          ]),
      ),
  );
  // A canvas of fixed height cannot tell its shape from its width, and the shape is likelier.
  const isShape = (/** @type {[string, unknown]} */ [text]) =>
    Number(/^\$[WH]\w+ \/ \$[WH]/.test(text));
  return all.sort((a, b) => isShape(b) - isShape(a));
})();

/**
 * The number, or the formula of size, that gives `values` in `frames`; or null.
 * @param {number[]} values @param {Frame[]} frames
 * @param {number} slack how far off it may be, besides a float's rounding
 * @returns {number | string | null}
 */
function fitSize(values, frames, slack = 0) {
  const scale = largest(values);
  const exact = scale * 2e-6 + slack;
  if (values.every((value) => Math.abs(value - values[0]) <= exact))
    return shorten(values[0], slack + scale * 6e-8);
  // Pages round sizes to whole pixels, so a near fit counts if there is no exact one.
  const near = values.every(Number.isInteger) && scale > 20 ? 1 : scale * 3e-3;
  for (const tolerance of [exact, near + slack]) {
    for (const hasOffset of frames.length > 2 ? [false, true] : [false]) {
      for (const [text, measure] of MEASURES) {
        const column = frames.map(measure);
        const { factors, worst } = leastSquares(
          hasOffset ? [column, frames.map(() => 1)] : [column],
          values,
        );
        if (worst > tolerance) continue;
        const factor = shorten(factors[0], tolerance / largest(column) / 2);
        return writeSum([
          [factor, text],
          [shorten(factors[1] ?? 0, tolerance / 2), ""],
        ]).replace(" * 1 / ", " / ");
      }
    }
  }
  return null;
}

/** The side, shape or texel of the canvas that the values equal, even if they never change.
 * @param {number[]} values @param {Frame[]} frames */
function findMeasure(values, frames) {
  return MEASURES.find(
    ([text, measure]) =>
      !/\(|^(1 \/ )?\$DPR/.test(text) &&
      values[0] !== 1 &&
      frames.every((frame, i) => Math.abs(measure(frame) / values[i] - 1) < 1e-6),
  )?.[0];
}

/** The side of a buffer that is a share of the canvas, rounded to whole pixels; or its texel.
 * @param {number[]} values @param {Frame[]} frames */
function fitRounded(values, frames) {
  const isTexel = largest(values) < 1;
  const sides = values.map((value) => (isTexel ? 1 / value : value));
  if (new Set(sides).size < 3) return null;
  for (const [text, measure] of MEASURES.filter(([name]) => /^\$[WH]\w+( \/ \$DPR)?$/.test(name))) {
    const [share] = leastSquares([frames.map(measure)], sides).factors;
    const [divisor, factor] = [Math.round(1 / share), shorten(share, share * 5e-3)];
    /** @type {[string, number[]][]} */
    const choices = [
      [`${text} / ${divisor}`, frames.map((frame) => measure(frame) / divisor)],
      [`${factor} * ${text}`, frames.map((frame) => factor * measure(frame))],
    ];
    for (const [scaled, exact] of choices.filter(([, each]) => !each.every(Number.isInteger))) {
      const name = ROUNDINGS.find((each) =>
        sides.every((side, i) => Math.abs(Math[each](exact[i]) - side) < 1e-3),
      );
      if (name) return `${isTexel ? "1 / " : ""}${name}(${scaled})`;
    }
  }
  return null;
}

/** How many things of one CSS size fit across the canvas, perhaps up to a limit.
 * @param {number[]} values @param {Frame[]} frames */
function fitCount(values, frames) {
  const most = Math.max(...values);
  const sizes = Array.from({ length: 400 }, (_, i) => i + 2);
  // People choose round sizes.
  for (const size of [10, 4, 1].flatMap((unit) => sizes.filter((each) => each % unit === 0))) {
    for (const [text, side] of MEASURES.filter(([name]) => /^\$[WH]\w+$/.test(name))) {
      for (const name of ROUNDINGS) {
        const counts = frames.map((frame) => Math[name](side(frame) / frame.dpr / size));
        if (!counts.every((count, i) => Math.min(count, most) === values[i])) continue;
        const count = `${name}(${text} / $DPR / ${size})`;
        return Math.max(...counts) > most ? `min(${count}, ${most})` : count;
      }
    }
  }
  return null;
}

/** A formula of size that stops at its least or its greatest value.
 * @param {number[]} values @param {Frame[]} frames */
function fitLimited(values, frames) {
  for (const [name, other] of /** @type {const} */ ([
    ["min", "max"],
    ["max", "min"],
  ])) {
    const limit = Math[other](...values);
    const free = values.findIndex((value) => value !== limit);
    for (const [text, measure] of MEASURES) {
      const factor = shorten(
        values[free] / measure(frames[free]),
        Math.abs(values[free] / measure(frames[free])) * 1e-6,
      );
      const fits = frames.every(
        (frame, i) =>
          Math.abs(Math[name](factor * measure(frame), limit) - values[i]) <=
          largest(values) * 1e-5,
      );
      // One free value would fit any measure.
      if (fits && new Set(values).size > 2)
        return `${name}(${writeSum([[factor, text]])}, ${shorten(limit)})`;
    }
  }
  return null;
}

/** One value for phones, and one for wider screens.
 * @param {number[]} values @param {Frame[]} frames */
function fitBreakpoint(values, frames) {
  const isNarrow = frames.map((frame) => frame.width / frame.dpr < 768);
  const [narrow, wide] = [true, false].map((side) => [
    ...new Set(values.filter((_, i) => isNarrow[i] === side)),
  ]);
  if (narrow.length !== 1 || wide.length !== 1) return null;
  return writeSum([
    [shorten(wide[0]), ""],
    [shorten(narrow[0] - wide[0]), "($WIDTH / $DPR < 768)"],
  ]);
}

/** A formula of size, by one of the rules that responsive layouts follow.
 * @param {number[]} values @param {Frame[]} frames */
function fitLayout(values, frames, slack = 0) {
  return (
    fitRounded(values, frames) ??
    fitSize(values, frames, slack) ??
    fitBreakpoint(values, frames) ??
    fitLimited(values, frames) ??
    fitCount(values, frames)
  );
}

// Time ----------------------------------------------------------------------------------------

/** @type {Term} */
const ONE = { text: "", at: () => 1 };
/** @type {Term} */
const TIME = { text: "$TIME", at: (time) => time };

/** @param {number} rate @returns {Term[]} */
const wave = (rate) =>
  /** @type {const} */ (["sin", "cos"]).map((name) => ({
    text: `${name}(${writeSum([[rate, "$TIME"]])})`,
    at: (time) => Math[name](rate * time),
  }));

/** @param {number} rate @returns {Term[]} */
const decay = (rate) => [
  { text: `exp(${-rate} * max($TIME, 0))`, at: (time) => Math.exp(-rate * time) },
];

/** @param {number[]} times @param {number[]} values @param {number} time */
function interpolate(times, values, time) {
  const next = times.findIndex((each) => each >= time);
  if (next <= 0) return values[next < 0 ? values.length - 1 : 0];
  const share = (time - times[next - 1]) / (times[next] - times[next - 1]);
  return values[next - 1] + share * (values[next] - values[next - 1]);
}

/** Straight lines through as few of the points as will do.
 * @param {string} clock @param {number[]} times @param {number[]} values @returns {Term} */
function keyframes(clock, times, values) {
  const slack = (Math.max(...values) - Math.min(...values)) * 2e-3;
  /** The points between two that one line would miss. @param {number} a @param {number} b
   * @returns {number[]} */
  const between = (a, b) => {
    const misses = values
      .slice(a, b)
      .map((value, i) =>
        Math.abs(value - interpolate([times[a], times[b]], [values[a], values[b]], times[a + i])),
      );
    const worst = a + misses.indexOf(largest(misses));
    return largest(misses) > slack ? [...between(a, worst), worst, ...between(worst, b)] : [];
  };
  const keys = [0, ...between(0, times.length - 1), times.length - 1].map(
    (i) => `${shorten(times[i], 1e-4)}, ${shorten(values[i], slack / 4)}`,
  );
  return {
    text: `keys(${clock}, ${keys.join(", ")})`,
    at: (time) => interpolate(times, values, time),
  };
}

/** The values of one number over time, and the ways to explain them. */
class Series {
  /** @param {number[]} times @param {number[]} values */
  constructor(times, values) {
    this.times = times;
    this.values = values;
    this.range = Math.max(...values) - Math.min(...values);
    this.tolerance = largest(values) * 3e-7 + this.range * 1e-5;
    // Date.now() counts whole milliseconds.
    const speeds = values
      .slice(1)
      .map((value, i) => Math.abs(value - values[i]) / (times[i + 1] - times[i]));
    this.jitter = speeds.sort((a, b) => a - b)[speeds.length >> 1] * 1e-3 || 0;
  }

  /** @param {number} from @param {number} end */
  part(from, end) {
    const part = new Series(this.times.slice(from, end), this.values.slice(from, end));
    // The clock has no jitter at whole milliseconds.
    if (part.times.some((time) => Math.abs(time * 1e3 - Math.round(time * 1e3)) > 1e-3))
      part.tolerance = this.tolerance;
    return part;
  }

  /** @param {Sum} sum @param {number} slack */
  follows(sum, slack) {
    return this.times.every(
      (time, i) => i === 0 || Math.abs(valueOf(sum, time) - this.values[i]) <= slack,
    );
  }

  /** @param {Term[]} terms */
  solve(terms, from = 0) {
    const times = this.times.slice(from);
    return leastSquares(
      terms.map((term) => times.map(term.at)),
      this.values.slice(from),
    );
  }

  /** A page's very first frame is often drawn before its values are set.
   * @param {Term[]} terms @returns {Sum | null} */
  fit(terms, from = 1) {
    const { factors, worst } = this.solve(terms, from);
    if (worst > this.tolerance) return null;
    const slack = Math.min(this.tolerance, worst * 2 + largest(this.values) * 2e-7);
    return terms.map((term, i) => [
      shorten(factors[i], slack / largest(this.times.map(term.at))),
      term,
    ]);
  }

  /** The rate near `start` at which `make` fits best. @param {(rate: number) => Term[]} make
   * @param {number} start @param {number} reach */
  refine(make, start, reach) {
    const error = (/** @type {number} */ rate) => this.solve(make(rate), 1).squares;
    let best = start;
    for (let step = reach; step > start * 1e-8; step /= 2) {
      best = [best - step, best + step].reduce(
        (a, b) => (b > 0 && error(b) < error(a) ? b : a),
        best,
      );
    }
    return shorten(best, best * 2e-6);
  }

  /** @param {(rate: number) => Term[]} make @param {number[]} rates */
  search(make, rates) {
    const errors = rates.map((rate) => this.solve(make(rate), 1).squares);
    return rates[errors.indexOf(Math.min(...errors))];
  }

  /** One step of Gauss-Newton on the rates of several sines. Slow ones look so alike that they
   * cannot be found one at a time. @param {number[]} rates @param {Term[]} trend */
  refineTogether(rates, trend) {
    const terms = [...rates.flatMap(wave), ...trend];
    const { factors } = this.solve(terms, 1);
    const sizes = rates.map((_, i) => Math.hypot(factors[2 * i], factors[2 * i + 1]));
    const slopes = rates.map((rate, i) => {
      const phase = Math.atan2(factors[2 * i + 1], factors[2 * i]);
      return { text: "", at: (/** @type {number} */ time) => time * Math.cos(rate * time + phase) };
    });
    const steps = this.solve([...terms, ...slopes], 1).factors.slice(terms.length);
    return rates.map((rate, i) =>
      Math.abs(rate + Math.min(Math.max(steps[i] / sizes[i] || 0, -0.05), 0.05)),
    );
  }

  /** A sum of up to three sines, and of `trend`. @param {Term[]} trend */
  wavesOn(trend) {
    const scan = Array.from({ length: 250 }, (_, i) => 0.02 + i * 0.06);
    /** @type {number[]} */
    let rates = [];
    const make = (/** @type {number} */ rate) => [...[...rates, rate].flatMap(wave), ...trend];
    while (rates.length < 3) {
      rates.push(this.search(make, scan));
      for (let round = 0; round < 30; round++) rates = this.refineTogether(rates, trend);
      const short = rates.map((rate) => shorten(rate, rate * 2e-6));
      const sum = this.fit([...short.flatMap(wave), ...trend]);
      if (sum && this.foretells(rates, trend)) return sum;
    }
    return null;
  }

  /** A few slow sines can imitate any gentle curve, and then leave it once the recording ends. So
   * their rates must differ, and they must give the last samples when fitted without those.
   * @param {number[]} rates @param {Term[]} trend */
  foretells(rates, trend) {
    const [slowest, middle, fastest] = [...rates].sort((a, b) => a - b);
    if (slowest < 0.01 || (fastest && Math.min(middle - slowest, fastest - middle) < 0.3))
      return false;
    const head = this.part(0, Math.ceil(this.times.length * 0.8));
    for (let round = 0; round < 5; round++) rates = head.refineTogether(rates, trend);
    const terms = [...rates.flatMap(wave), ...trend];
    const { factors } = head.solve(terms, 1);
    return this.follows(
      factors.map((factor, i) => [factor, terms[i]]),
      4 * this.tolerance,
    );
  }

  /** A value that eases towards its goal by a share of the way in each frame. */
  easing() {
    const make = (/** @type {number} */ rate) => [TIME, ...decay(rate), ONE];
    const start = this.search(
      make,
      Array.from({ length: 24 }, (_, i) => 0.1 * 1.3 ** i),
    );
    return this.fit(make(this.refine(make, start, start / 4)));
  }

  /** A clock that starts again. */
  sawtooth() {
    const { times, values } = this;
    const slope = (values[3] - values[2]) / (times[3] - times[2]);
    const drops = values.map((value, i) =>
      i < 2 ? 0 : slope * (times[i] - times[i - 1]) - (value - values[i - 1]),
    );
    const drop = drops.find((size) => Math.abs(size) > this.range / 2);
    if (!drop || !slope) return null;
    const rate = shorten(slope, Math.abs(slope) * 1e-4);
    const span = shorten(drop, Math.abs(drop) * 1e-4);
    const start = shorten(values[2] - rate * times[2], Math.abs(drop) * 1e-4);
    const clock = writeSum([
      [rate, "$TIME"],
      [start, ""],
    ]);
    // On the very moment of the drop, rounding decides which side a value is on.
    const at = (/** @type {number} */ time) => (rate * time + start) % span;
    const fits = values.every(
      (value, i) =>
        i === 0 ||
        [0, span, -span].some((turn) => Math.abs(at(times[i]) + turn - value) <= this.tolerance),
    );
    return fits ? /** @type {Sum} */ ([[1, { text: `((${clock}) % ${span})`, at }]]) : null;
  }

  /** Adds what a sum leaves unexplained before the sample `from`.
   * @param {Sum | null} sum @param {number} from @returns {Sum | null} */
  withOpening(sum, from) {
    if (!sum) return null;
    const times = this.times.slice(0, from + 1);
    const rest = times.map((time, i) => (i === from ? 0 : this.values[i] - valueOf(sum, time)));
    return [...sum, [1, keyframes("$TIME", times, rest)]];
  }

  /** Any opening, such as a fade-in, that gives way to a straight line. */
  opening() {
    const { times } = this;
    const from = times.findIndex(
      (time, i) => time < times[times.length - 1] / 2 && this.fit([TIME, ONE], i),
    );
    return from > 0 ? this.withOpening(this.fit([TIME, ONE], from), from) : null;
  }

  /** Sines, perhaps after an opening, as from a spring that catches up with a drifting goal. */
  waves() {
    const { times } = this;
    const from = times.findIndex((time) => time > times[times.length - 1] / 4);
    const tail = this.part(from - 1, times.length);
    const sum = tail.wavesOn([ONE]) ?? tail.wavesOn([TIME, ONE]);
    return !sum || this.follows(sum, this.range * 1e-3) ? sum : this.withOpening(sum, from);
  }

  /** Any course that is seen to repeat, such as a tour of colours. */
  cycle() {
    const [times, values] = [this.times.slice(1), this.values.slice(1)];
    const end = times[times.length - 1];
    const error = (/** @type {number} */ period) =>
      times.reduce(
        (sum, time, i) =>
          sum +
          (time + period > end ? 0 : (interpolate(times, values, time + period) - values[i]) ** 2),
        0,
      );
    const periods = Array.from({ length: Math.floor(end * 80) - 50 }, (_, i) => (i + 50) / 100);
    const errors = periods.map(error);
    const limit = times.length * (this.range * 0.005) ** 2;
    const near = errors.findIndex(
      (each, i) => each < limit && each <= errors[i - 1] && each <= errors[i + 1],
    );
    if (near < 0) return null;
    const period = Array.from({ length: 101 }, (_, i) => periods[near] + (i - 50) / 1e4).reduce(
      (a, b) => (error(b) < error(a) ? b : a),
    );
    const turn = [0, ...times.filter((time) => time < period - 1e-3), period];
    const keys = keyframes(
      `$TIME % ${shorten(period, 5e-5)}`,
      turn,
      turn.map((time) => interpolate(times, values, time || period)),
    );
    return keys.text.length > 3000
      ? null
      : /** @type {Sum} */ ([[1, { text: keys.text, at: (time) => keys.at(time % period) }]]);
  }

  /** A clock that counts the frames of a page that skips some, and so is a few frames off a line. */
  unevenClock() {
    const {
      factors: [rate, start],
      worst,
    } = this.solve([TIME, ONE], 1);
    if (worst > Math.abs(rate) * 0.06) return null;
    return /** @type {Sum} */ ([
      [shorten(rate, Math.abs(rate) * 2e-4), TIME],
      [shorten(start, Math.abs(rate) * 2e-3), ONE],
    ]);
  }

  /** @returns {Sum | null} */
  explain() {
    if (this.times.length < 8) return [[shorten(this.values[this.values.length - 1]), ONE]];
    const line = () => this.fit([ONE]) ?? this.fit([TIME]) ?? this.fit([TIME, ONE]);
    const curve = () => this.easing() ?? this.opening() ?? this.sawtooth() ?? this.waves();
    // A slow curve could pass for another if the clock's jitter were allowed for from the start.
    const exact = line() ?? curve();
    if (exact) return exact;
    this.tolerance += this.jitter;
    return line() ?? curve() ?? this.unevenClock() ?? this.cycle();
  }
}

/** @param {Sum} sum @param {number} time */
function valueOf(sum, time) {
  return sum.reduce((total, [factor, term]) => total + factor * term.at(time), 0);
}

/**
 * The number or formula for one component of a uniform. The first visit is the longest, and gives
 * its course in time. The others tell how that is scaled and shifted by size.
 * @param {{ times: number[], values: number[] }[]} visits
 * @param {(values: number[], slack?: number) => number | string} bySize
 * @returns {number | string | null} null if it moves in a way that no formula gives
 */
function fitNumber(visits, bySize) {
  const [{ times, values }] = visits;
  const isConstant = values.slice(1).every((value) => value === values[values.length - 1]);
  const series = new Series(times, values);
  const sum = isConstant ? [] : series.explain();
  if (!sum) return null;
  const moving = sum.filter(([factor, term]) => term !== ONE && factor !== 0);
  if (moving.length === 0)
    return bySize(visits.map((visit) => visit.values[visit.values.length - 1]));
  const write = (/** @type {Sum} */ terms) =>
    writeSum(terms.map(([factor, term]) => [factor, term.text]));
  const isSame = visits.every((visit) =>
    visit.times.every(
      (time, i) =>
        i === 0 ||
        Math.abs(valueOf(sum, time) - visit.values[i]) <=
          series.tolerance * 4 + series.range * 1e-4 ||
        visit.values[i] === values[times.indexOf(time)],
    ),
  );
  if (isSame) return write(sum);
  const lines = visits.map(
    (visit) =>
      leastSquares(
        [
          visit.times.slice(1).map((time) => valueOf(moving, time)),
          visit.times.slice(1).map(() => 1),
        ],
        visit.values.slice(1),
      ).factors,
  );
  const scale = bySize(
    lines.map(([factor]) => factor),
    1e-3,
  );
  const shift = bySize(
    lines.map(([, offset]) => offset),
    series.tolerance * 4,
  );
  return writeSum([
    [scale, `(${write(moving)})`],
    [shift, ""],
  ]);
}
