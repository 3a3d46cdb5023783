/**
 * @typedef {object} Cue What a player should be doing.
 * @property {number} variant The theme, cut and pixel ratio that the style sheet chose; -1 if none moves.
 * @property {boolean} mayMove False under reduced motion, when only the poster may show.
 * @property {boolean} isSeen On screen, in a visible tab.
 * @property {boolean} isPaused By the visitor.
 */

/**
 * Works the pause button, and calls `update` whenever the cue may have changed.
 * @param {HTMLElement} art
 * @param {(cue: Cue) => void} update
 * @param {AbortSignal} signal Ends it.
 */
function direct(art, update, signal) {
  const button = /** @type {HTMLElement} */ (art.querySelector(".sp-pause"));
  const probe = /** @type {HTMLElement} */ (art.querySelector(".sp-probe"));
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let isOnScreen = false;
  let isPaused = false;
  let isPossible = true;

  function refresh() {
    if (signal.aborted) return;
    const variant = Number(getComputedStyle(probe).getPropertyValue("--sp-variant") || -1);
    const mayMove = isPossible && variant >= 0 && !reducedMotion.matches;
    button.hidden = !mayMove;
    button.classList.toggle("sp-paused", isPaused);
    button.setAttribute("aria-label", button.dataset[isPaused ? "play" : "pause"] ?? "");
    update({ variant, mayMove, isSeen: isOnScreen && !document.hidden, isPaused });
  }

  /** @param {boolean} value */
  function setPaused(value) {
    isPaused = value;
    refresh();
  }

  /** @param {boolean} value False leaves the poster alone, without a button. */
  function setPossible(value) {
    isPossible = value;
    refresh();
  }

  // The style sheet knows the common ratios; zooming makes any.
  function followPixelRatio() {
    art.style.setProperty("--sp-dpr", String(devicePixelRatio));
    const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    current.addEventListener("change", followPixelRatio, { once: true, signal });
    refresh();
  }

  const view = new IntersectionObserver((entries) => {
    for (const entry of entries) isOnScreen = entry.isIntersecting;
    refresh();
  });
  view.observe(art);

  // The probe's width is the variant's number, so this sees any selector or media query change it.
  const sizes = new ResizeObserver(refresh);
  sizes.observe(probe);
  sizes.observe(art);

  button.addEventListener("click", () => setPaused(!isPaused), { signal });
  reducedMotion.addEventListener("change", refresh, { signal });
  document.addEventListener("visibilitychange", refresh, { signal });
  signal.addEventListener("abort", () => {
    view.disconnect();
    sizes.disconnect();
    button.hidden = true;
    update({ variant: -1, mayMove: false, isSeen: false, isPaused });
  });
  queueMicrotask(followPixelRatio);
  return { refresh, setPaused, setPossible };
}
