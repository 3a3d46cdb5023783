// What the painter draws from. src/web/scene.c writes the first four.

/** What is the same for every look. A bundle has only the finish that it uses. */
interface PainterKit {
  vertex: string;
  grain?: string;
  inks?: string;
  /** The screens' squares of thresholds, as bytes in base 64. */
  tiles: string[];
}

interface LookArt {
  /** The shader that draws its field. */
  field: string;
  isSmooth: boolean;
  ownColors: string[];
}

/** How tones become inks. Without inks, only `dot` counts. */
interface InkScreen {
  /** The side of an inked square, or of a speck of grain, in device pixels. */
  dot: number;
  /** Its place among the tiles, or -1. */
  tile: number;
}

interface Paints {
  /** As they are drawn, in hex: one colour has become a ramp, and under inks the paper is first. */
  colors: string[];
  background: string | null;
  /** Stretches the tones about their middle before they are printed. */
  gain: number;
  /** The look's parameters, by name. */
  knobs: Record<string, number>;
}

/** A point on the path of a look's drift. */
interface Flow {
  place: number[];
  heading: number[];
}

interface Scene extends InkScreen, Paints {
  art: LookArt;
  isInked: boolean;
  /** In device pixels, as is `step`. */
  width: number;
  height: number;
  dpr: number;
  /** Between the field's samples. */
  step: number;
  /** The look's u_clear, u_seed, u_flow and u_pointer. */
  clear: number;
  seed: number[];
  flow: number[];
  pointer: number[];
  /** The share of each side that a crop leaves; the rest is not drawn. */
  seen?: number[];
  /** Below 1, it is laid over what was drawn before. */
  opacity?: number;
}
