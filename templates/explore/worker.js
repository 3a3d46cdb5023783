// Answers each scene with its picture. Compiling a shader can block its thread for seconds, so the
// page's one WebGL context lives in this worker.

/** @typedef {{picture?: ImageBitmap, hasFailed?: boolean}} Answer Empty: ask again later. */

function answerScenes() {
  /** @type {OffscreenCanvas | undefined} */
  let canvas;
  /** @type {ReturnType<typeof createPainter>} */
  let paint;

  /** @type {(scene: Scene, kit: PainterKit) => Answer} */
  function answer(scene, kit) {
    const { width, height } = scene;
    if (!canvas) {
      canvas = new OffscreenCanvas(width, height);
      paint = createPainter(/** @type {any} */ (canvas), kit);
    }
    if (!paint) return { hasFailed: true };
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const outcome = paint(scene);
    if (canvas.getContext("webgl")?.isContextLost()) canvas = undefined;
    if (!canvas || outcome === "compiling") return {};
    return outcome === "drawn" ? { picture: canvas.transferToImageBitmap() } : { hasFailed: true };
  }

  // The first message is the kit.
  onmessage = ({ data: kit }) => {
    onmessage = ({ data: scene }) => {
      const reply = answer(scene, kit);
      postMessage(reply, { transfer: reply.picture ? [reply.picture] : [] });
    };
  };
}

answerScenes();
