// What src/web/explore.c writes at the top of the page's script.

interface LookParameter {
  name: string;
  help: string;
  type: "number" | "boolean" | "integer" | "choice";
  min: number;
  max: number;
  choices: string[];
  /** Its defaults, with the look's own colours and with the user's. */
  value: number;
  recolored: number;
  /** More of it needs a finer grid: in proportion, or twice as fine per unit. */
  refines: boolean;
  doubles: boolean;
}

interface BuiltinLook {
  name: string;
  description: string;
  art: LookArt;
  /** The samples that its field needs in the frame's height; 0 for every pixel. */
  gridRows: number;
  parameters: LookParameter[];
  screen: string;
  /** 0 leaves it to the screen. */
  cell: number;
  time: number;
}

/** All that the user has chosen. Null leaves a thing as the look has it. */
interface Choice {
  look: string;
  colors: string[] | null;
  background: string | null;
  /** Its place in CLEAR_SIDES. */
  clear: number;
  seed: number;
  /** The parameters that were set, for each look by its name. */
  sets: Record<string, Record<string, number>>;
  screen: string | null;
  cell: number | null;
  time: number | null;
  size: number[];
  dpr: number;
  duration: number | null;
}

declare const explorer: {
  kit: PainterKit;
  looks: BuiltinLook[];
  screens: Record<string, (InkScreen & { cell: number })[]>;
  palettes: Record<string, string[]>;
  /** Those that the gallery starts with. */
  seeds: number[];
  start: Choice;
  /** Of a canvas, in device pixels. */
  longestSide: number;
};
