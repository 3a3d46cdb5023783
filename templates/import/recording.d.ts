// What passes between src/import/, recorder.js and preset.js.

/** What one visit to the page is to do. */
export interface Order {
  selector: string | null;
  frames: number;
  /** Which draws really run: none, those that fill buffers at the start, the last frames', or all. */
  paints: "nothing" | "buffers" | "last" | "all";
  /** The canvas has one size in any window, so its picture is taken at that size. */
  isFixed: boolean;
  copyShaders: [vertex: string, fragment: string];
}

export interface Input {
  image: number;
  /** The draw whose buffer it reads, or -1 for an image. */
  writer: number;
  writerProgram: number;
  isFromLastFrame: boolean;
  filter: "nearest" | "linear" | "mipmap";
  wrap: "clamp" | "repeat" | "mirror";
  isFlipped: boolean;
  isSrgb: boolean;
  isVideo: boolean;
  changes: boolean;
}

export interface Geometry {
  indices: number[];
  attributes: Record<string, { size: number; values: number[] }>;
  changes: boolean;
}

export interface Draw {
  vertex: string;
  fragment: string;
  /** 0 for the canvas. `size` and `isFloat` describe any other. */
  target: number;
  size: number[];
  isFloat: boolean;
  /** Null if it draws over what the target holds. */
  clear: number[] | null;
  /** The arguments of blendFuncSeparate. */
  blend: number[] | null;
  testsDepth: boolean;
  isTriangles: boolean;
  instances: number;
  uniforms: Record<string, number[]>;
  types: Record<string, { code: number; length: number }>;
  inputs: Record<string, Input>;
  geometry?: Geometry;
}

export interface Recording {
  cssSize: number[];
  /** Of the canvas, in its own pixels. */
  size: number[];
  dpr: number;
  alphaMode: "ignored" | "premultiplied" | "straight";
  ground: number[];
  opacity: number;
  /** Its mix-blend-mode. */
  mix: string;
  /** Other CSS properties that change how the canvas looks. */
  effects: string[];
  /** Those of the last frame. */
  draws: Draw[];
  samples: { time: number; uniforms: Draw["uniforms"][] }[];
  picture?: { time: number; width: number; height: number; rgba: string };
}

/** A preset and its files. A name is added to the preset's own, as in look + '.frag'. */
export interface Draft {
  preset: Record<string, unknown>;
  texts: Record<string, string>;
  images: Record<string, number>;
  notes: string[];
  /** What to blame if the preset does not match the page. */
  doubt: string | null;
  /** The doubt is of something that a preset cannot follow. */
  hasObstacle: boolean;
  hasFeedback: boolean;
  isFixed: boolean;
}
