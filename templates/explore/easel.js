// Keeps the canvases that are in view up to date, with pictures from the worker.

// The stage's next frame waits for them.
const THUMBNAILS_A_FRAME = 2;

/** Chromium's switch for turning WebGL off does not reach workers, so the page itself asks. */
function allowsWebgl() {
  const probe = document.createElement("canvas").getContext("webgl");
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return !!probe;
}

/**
 * @param {HTMLCanvasElement} stage The large picture.
 * @param {() => void} giveUp Called if WebGL does not work.
 */
function createEasel(stage, giveUp) {
  const parts = ["painter-script", "worker-script"].map((id) => byId(id).textContent ?? "");
  const worker = new Worker(URL.createObjectURL(new Blob(parts, { type: "text/javascript" })));
  /** @type {Map<HTMLCanvasElement, Choice>} What each should show. */
  const choices = new Map();
  /** @type {[HTMLCanvasElement, Choice][]} What the worker has yet to answer, in order. */
  const asked = [];
  /** @type {Set<Element>} */
  const inView = new Set();
  let [request, isPlaying, startTime] = [0, false, NaN];

  /** @param {HTMLCanvasElement} canvas */
  const isStale = (canvas) => canvas.dataset.drawn !== "current";

  /** @param {number} time */
  function askForFrame(time) {
    request = 0;
    if (asked.length) return;
    const isMoving = isPlaying && inView.has(stage);
    if (isMoving) startTime ||= time;
    const [first, ...thumbnails] = choices;
    if (isMoving || isStale(stage)) {
      asked.push(first);
      worker.postMessage(sceneOf(first[1], isMoving ? (time - startTime) / 1000 : 0));
    }
    const waiting = thumbnails.filter(([canvas]) => isStale(canvas) && inView.has(canvas));
    for (const [canvas, choice] of waiting.slice(0, THUMBNAILS_A_FRAME)) {
      asked.push([canvas, choice]);
      worker.postMessage(thumbnailOf(choice, canvas.clientWidth));
    }
  }

  function wake() {
    request ||= requestAnimationFrame(askForFrame);
  }

  /** @param {MessageEvent<Answer>} event */
  worker.onmessage = ({ data: { picture, hasFailed } }) => {
    if (hasFailed) return giveUp();
    const [[canvas, choice]] = asked.splice(0, 1);
    if (picture) {
      const { width, height } = picture;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      picture.close();
      canvas.dataset.drawn = choices.get(canvas) === choice ? "current" : "stale";
    }
    wake();
  };
  worker.onerror = giveUp;
  worker.postMessage(explorer.kit);
  if (!allowsWebgl()) {
    worker.terminate();
    giveUp();
  }

  const view = new IntersectionObserver(
    (entries) => {
      for (const entry of entries) inView[entry.isIntersecting ? "add" : "delete"](entry.target);
      wake();
    },
    { rootMargin: "200px" },
  );

  /** @type {(canvas: HTMLCanvasElement, choice: Choice) => void} */
  function redraw(canvas, choice) {
    choices.set(canvas, { ...choice });
    if (canvas.dataset.drawn) canvas.dataset.drawn = "stale";
    view.observe(canvas);
    wake();
  }
  redraw(stage, explorer.start);

  return {
    /** @type {(canvas: HTMLCanvasElement, choice: Choice) => void} */
    show(canvas, choice) {
      if (JSON.stringify(choices.get(canvas)) !== JSON.stringify(choice)) redraw(canvas, choice);
    },
    /** @param {boolean} value False rests the stage on the poster. */
    setPlaying(value) {
      [isPlaying, startTime] = [value, NaN];
      redraw(stage, /** @type {Choice} */ (choices.get(stage)));
    },
  };
}
