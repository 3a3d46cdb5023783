// What src/web/style.c writes into --sp-loop, and what the parts of hero.js hand each other.

interface InkLoop {
  fps: number;
  stream: string;
  /** Each holds from its frame until the next one's. */
  palettes: { from: number; inks: string[] }[];
}

interface VideoFile {
  name: string;
  codec: string;
  width: number;
  height: number;
  bitrate: number;
}

interface VideoLoop {
  fps: number;
  videos: VideoFile[];
}

/** What a player is given. */
interface Show {
  /** Where it puts its element, over the poster. */
  frame: HTMLElement;
  /** What the names of the loop's files are relative to. */
  folder: string;
  /** Ends it, which leaves the poster. */
  signal: AbortSignal;
  /** Says that nothing could be played. */
  fail(): void;
  /** Says that autoplay was refused. */
  askForPress(): void;
}

interface Player {
  run(isRunning: boolean): void;
  /** Goes on with another variant's loop from the same frame, if it can. */
  adopt(loop: InkLoop | VideoLoop): boolean;
}

interface Navigator {
  connection?: { saveData: boolean };
}
