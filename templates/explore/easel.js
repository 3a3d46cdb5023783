// Every picture on the page is drawn in one hidden WebGL context, and copied to its own canvas.

// What a frame may spend on thumbnails after its first, so that the page stays quick to answer.
const THUMBNAILS_MS = 6;

/**
 * @param {HTMLCanvasElement} stage The large picture.
 * @param {(works: boolean) => void} report Called when WebGL starts or stops working.
 */
function createEasel(stage, report) {
  const hidden = document.createElement("canvas");
  let paint = createPainter(hidden, explorer.kit);
  /** @type {Map<HTMLCanvasElement, Choice>} */
  const choices = new Map();
  /** @type {Set<Element>[]} */
  const [stale, inView] = [new Set(), new Set()];
  let [request, isPlaying, startTime] = [0, false, NaN];

  /** @type {(canvas: HTMLCanvasElement, seconds: number) => void} */
  function draw(canvas, seconds) {
    const choice = /** @type {Choice} */ (choices.get(canvas));
    const scene =
      canvas === stage ? sceneOf(choice, seconds) : thumbnailOf(choice, canvas.clientWidth);
    const { width, height } = scene;
    if (hidden.width < width) hidden.width = width;
    if (hidden.height < height) hidden.height = height;
    const outcome = paint?.(scene);
    if (outcome === "failed") setPainter(null);
    if (outcome !== "drawn") return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const top = hidden.height - height;
    canvas.getContext("2d")?.drawImage(hidden, 0, top, width, height, 0, 0, width, height);
    canvas.dataset.drawn = "current";
    stale.delete(canvas);
  }

  /** @param {number} time */
  function drawFrame(time) {
    request = 0;
    const isMoving = isPlaying && inView.has(stage);
    if (isMoving) startTime ||= time;
    if (isMoving || stale.has(stage)) draw(stage, isMoving ? (time - startTime) / 1000 : 0);
    const waiting = [...choices.keys()].filter((canvas) => stale.has(canvas) && inView.has(canvas));
    const deadline = performance.now() + THUMBNAILS_MS;
    for (const canvas of stale.has(stage) ? [] : waiting) {
      draw(canvas, 0);
      if (performance.now() > deadline) break;
    }
    if (isMoving || stale.has(stage) || waiting.length) wake();
  }

  function wake() {
    if (paint) request ||= requestAnimationFrame(drawFrame);
  }

  /** @param {HTMLCanvasElement} canvas */
  function markStale(canvas) {
    stale.add(canvas);
    if (canvas.dataset.drawn) canvas.dataset.drawn = "stale";
    wake();
  }

  /** @param {ReturnType<typeof createPainter>} painter */
  function setPainter(painter) {
    paint = painter;
    report(!!paint);
    for (const canvas of choices.keys()) markStale(canvas);
  }

  hidden.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    setPainter(null);
  });
  hidden.addEventListener("webglcontextrestored", () =>
    setPainter(createPainter(hidden, explorer.kit)),
  );
  const view = new IntersectionObserver(
    (entries) => {
      for (const entry of entries) inView[entry.isIntersecting ? "add" : "delete"](entry.target);
      wake();
    },
    { rootMargin: "200px" },
  );
  report(!!paint);

  return {
    /** @type {(canvas: HTMLCanvasElement, choice: Choice) => void} */
    show(canvas, choice) {
      if (JSON.stringify(choices.get(canvas)) === JSON.stringify(choice)) return;
      choices.set(canvas, choice);
      view.observe(canvas);
      markStale(canvas);
    },
    /** @param {boolean} value False rests the stage on the poster. */
    setPlaying(value) {
      [isPlaying, startTime] = [value, NaN];
      if (choices.has(stage)) markStale(stage);
    },
  };
}
