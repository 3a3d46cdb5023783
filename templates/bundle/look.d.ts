// What src/web/script.c writes at the top of the live module.

/** The look's parameters, by name. */
type Knobs = Record<string, number>;

interface Variant {
  /** In device pixels, as are `step` and `dot`. */
  width: number;
  height: number;
  dpr: number;
  /** Between the field's samples. */
  step: number;
  /** The side of an inked square, or of a speck of grain. */
  dot: number;
  /** The side of its tile of thresholds, or 0. */
  tile: number;
  /** Stretches the tones about their middle. */
  gain: number;
  colors: string[];
  knobs: Knobs;
}

declare const look: {
  id: string;
  isInked: boolean;
  hasStillGrain: boolean;
  /** The poster's moment. */
  start: { place: number[]; heading: number[]; seed: number[]; pointer: number[] };
  /** What a smooth look's field is painted in before it is printed in inks. */
  ownColors: string[];
  /** The parameters that keep a page's own colours true. */
  recoloredKnobs: Knobs;
  variants: Variant[];
  /** Bytes in base 64, by the tile's side. */
  tiles: Record<number, string>;
  shaders: { vertex: string; field: string; finish: string };
};
