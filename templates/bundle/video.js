const FADE_MS = 400;

/** @param {HTMLVideoElement} video */
function discard(video) {
  // Loading nothing ends the download and frees the decoder.
  video.replaceChildren();
  video.load();
  video.remove();
}

/**
 * @param {EventTarget} target
 * @param {string} type
 */
function next(target, type) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

/**
 * Plays the one video that the cue asks for, over the poster.
 * @param {HTMLElement} art
 * @param {HTMLTemplateElement} choices
 * @param {AbortSignal} signal
 */
function playVideos(art, choices, signal) {
  const frame = /** @type {HTMLElement} */ (art.querySelector(".sp-frame"));
  /** @type {HTMLVideoElement[]} Those in sight; the last is fading in over the others. */
  let shown = [];
  /** @type {HTMLVideoElement | undefined} */
  let loading;
  let variant = -1;
  let isRunning = false;

  function clear() {
    frame.querySelectorAll("video").forEach(discard);
    shown = [];
    loading = undefined;
    variant = -1;
  }

  /** @param {HTMLVideoElement} video */
  function start(video) {
    video.play().catch((error) => {
      if (error.name !== "NotAllowedError") return;
      // Autoplay was refused. A press of the button will be allowed.
      clear();
      stage.setPaused(true);
    });
  }

  function startOrStop() {
    // A browser may stop a video that had not yet started when its tab was hidden.
    if (isRunning && loading?.paused && !loading.seeking) start(loading);
    for (const video of shown) {
      if (isRunning && !loading?.seeking) start(video);
      else video.pause();
    }
  }

  /** @param {HTMLVideoElement} video */
  async function bringIn(video) {
    start(video);
    await next(video, "playing");
    const old = shown[shown.length - 1];
    if (old && loading === video) {
      // Both hold still while the new one seeks, so that they go on from the same frame.
      for (const each of [old, video]) each.pause();
      video.currentTime = old.currentTime;
      await next(video, "seeked");
    }
    if (loading !== video) return;
    loading = undefined;
    shown.push(video);
    startOrStop();
    video.style.opacity = "";
    await next(video.animate({ opacity: [0, 1] }, FADE_MS), "finish");
    shown.splice(0, shown.indexOf(video)).forEach(discard);
  }

  function load() {
    if (loading) discard(loading);
    const choice = choices.content.querySelectorAll("video")[variant];
    const video = (loading = document.importNode(choice, true));
    video.muted = true;
    video.style.opacity = "0";
    for (const last of [video, video.lastElementChild]) {
      last?.addEventListener("error", () => video.isConnected && stage.setPossible(false));
    }
    frame.append(video);
    bringIn(video);
  }

  /** @param {Cue} cue */
  function update(cue) {
    isRunning = cue.isSeen && !cue.isPaused;
    const isOutdated = cue.variant !== variant;
    if (!cue.mayMove || (isOutdated && !cue.isSeen)) {
      clear();
    } else if (isOutdated && (isRunning || variant >= 0)) {
      variant = cue.variant;
      load();
    }
    startOrStop();
  }

  const stage = direct(art, update, signal);
}

// As an element, it starts and stops by itself when a framework adds or removes a hero.
class Art extends HTMLElement {
  connectedCallback() {
    const choices = this.querySelector("template");
    this.life = new AbortController();
    if (choices) playVideos(this, choices, this.life.signal);
  }

  disconnectedCallback() {
    this.life?.abort();
  }
}

if (!customElements.get("shaderpress-art")) customElements.define("shaderpress-art", Art);
