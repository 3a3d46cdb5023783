// Plays the video that suits the device best, and the next best when one fails.

const FADE_MS = 400;
// The most pixels that are worth decoding for each that the hero shows.
const MOST_PIXELS_PER_SHOWN = 2;

/** @param {VideoFile} file */
const typeOf = (file) => `video/mp4; codecs="${file.codec}"`;

/**
 * Grades how well the device decodes a file: 0 not at all, 1 badly, 2 smoothly, 3 in hardware.
 * @param {VideoFile} file
 * @param {number} framerate
 */
async function grade(file, framerate) {
  const { width, height, bitrate } = file;
  const video = { contentType: typeOf(file), width, height, bitrate, framerate };
  const info = await navigator.mediaCapabilities.decodingInfo({ type: "file", video });
  return !info.supported ? 0 : !info.smooth ? 1 : !info.powerEfficient ? 2 : 3;
}

/**
 * The files to try, in order.
 * @param {VideoLoop} loop Its files go from the fewest pixels to the most.
 * @param {HTMLElement} frame
 */
async function rankVideos({ videos, fps }, frame) {
  const view = /** @type {HTMLElement} */ (frame.parentElement);
  // Moving pictures gain nothing that the eye can see from a ratio above 2.
  const ratio = Math.min(devicePixelRatio, 2);
  const shown = view.offsetWidth * view.offsetHeight * ratio ** 2;
  const enough = videos.find(({ width }) => width + 2 >= frame.offsetWidth * ratio);
  const worthwhile = videos.filter(
    ({ width, height }) =>
      width === videos[0].width ||
      (width <= (enough?.width ?? Infinity) &&
        width * height <= shown * MOST_PIXELS_PER_SHOWN &&
        !savesData()),
  );
  const graded = await Promise.all(
    worthwhile.map(async (file) => ({ ...file, grade: await grade(file, fps).catch(() => 0) })),
  );
  const good = graded
    .filter((file) => file.grade > 1)
    .sort((a, b) => b.grade - a.grade || b.width - a.width || a.bitrate - b.bitrate);
  const lastResort = videos.filter(({ codec }) => codec.startsWith("avc1"))[0];
  const poor = graded.filter((file) => file.grade === 1 && file.width === lastResort.width);
  return [...new Set([...good, lastResort, ...poor].map(({ name }) => name))];
}

/** @param {HTMLVideoElement} video */
function discard(video) {
  // Loading nothing ends the download and frees the decoder.
  video.onerror = null;
  video.removeAttribute("src");
  video.load();
  video.remove();
}

/**
 * @param {Show} show
 * @param {VideoLoop} loop
 * @returns {Player}
 */
function playVideo({ frame, folder, signal, fail, askForPress }, loop) {
  /** @type {HTMLVideoElement | undefined} */
  let video;
  let isRunning = false;

  /** @param {boolean} value */
  function run(value) {
    isRunning = value;
    if (!isRunning) video?.pause();
    else video?.play().catch((error) => error.name === "NotAllowedError" && askForPress());
  }

  /** @param {string[]} names */
  function tryFirst([name, ...others]) {
    if (video) discard(video);
    if (!name || signal.aborted) return fail();
    const next = (video = document.createElement("video"));
    const flags = [
      "loop",
      "muted",
      "playsinline",
      "disablepictureinpicture",
      "disableremoteplayback",
    ];
    for (const flag of flags) next.toggleAttribute(flag);
    Object.assign(next, { muted: true, tabIndex: -1, src: new URL(name, folder).href });
    next.style.opacity = "0";
    next.onerror = () => tryFirst(others);
    next.onplaying = () => {
      next.onplaying = null;
      next.style.opacity = "";
      next.animate({ opacity: [0, 1] }, FADE_MS);
    };
    frame.append(next);
    run(isRunning);
  }

  rankVideos(loop, frame).then(tryFirst);
  signal.addEventListener("abort", () => video && discard(video));
  return { run, adopt: (other) => JSON.stringify(other) === JSON.stringify(loop) };
}
