// What src/web/live.c writes at the top of the live module.

/** The picture in one theme and cut, at one pixel ratio. */
type Variant = InkScreen & Paints & Pick<Scene, "width" | "height" | "dpr" | "step" | "clear">;

declare const look: {
  id: string;
  kit: PainterKit;
  art: LookArt;
  isInked: boolean;
  /** The poster's moment. */
  start: Flow & Pick<Scene, "seed" | "pointer">;
  /** The parameters that keep a page's own colours true. */
  recoloredKnobs: Paints["knobs"];
  variants: Variant[];
};
