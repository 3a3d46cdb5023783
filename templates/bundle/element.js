// <shaderpress-art>, which plays the loop that the style sheet chose for it.

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 60000;

const savesData = () => Boolean(navigator.connection?.saveData);

/**
 * The links to the style sheet that lies beside a file.
 * @param {string} file
 */
function styleLinks(file) {
  const address = new URL("hero.css", file).href;
  return [...document.querySelectorAll("link")].filter(
    (link) => link.rel === "stylesheet" && !link.disabled && link.href.split("?")[0] === address,
  );
}

/**
 * A cached style sheet may name files that a later bundle has removed. This loads it again, past
 * any cache.
 * @param {string} file One that it names.
 */
function renewStyle(file) {
  const renewals = styleLinks(file).map((link) => {
    const fresh = /** @type {HTMLLinkElement} */ (link.cloneNode());
    fresh.href = `${link.href.split("?")[0]}?at=${Math.floor(Date.now() / FIRST_RETRY_MS)}`;
    link.after(fresh);
    return new Promise((resolve) => {
      /** @param {HTMLLinkElement} outdated */
      const retire = (outdated) => {
        // The page's own link may belong to a framework, so it stays in the document.
        if (outdated.href.includes("?at=")) outdated.remove();
        else outdated.disabled = true;
        resolve(undefined);
      };
      fresh.onload = () => retire(link);
      fresh.onerror = () => retire(fresh);
    });
  });
  return Promise.all(renewals);
}

/**
 * @param {HTMLElement} art
 * @param {AbortSignal} life
 */
function playLoop(art, life) {
  const frame = /** @type {HTMLElement} */ (art.querySelector(".sp-frame"));
  /** @type {{player: Player, end: AbortController} | undefined} */
  let playing;
  let retryMs = 0;

  const posterUrl = () =>
    /url\("(.+?)"\)/.exec(getComputedStyle(frame, "::before").backgroundImage)?.[1] ??
    location.href;

  /** @returns {InkLoop | VideoLoop} */
  function chosenLoop() {
    // A formatter may have changed the quotes around the JSON, and escaped those inside it.
    const text = getComputedStyle(frame).getPropertyValue("--sp-loop");
    return JSON.parse(text.trim().slice(1, -1).replaceAll("\\", ""));
  }

  function stop() {
    playing?.end.abort();
    playing = undefined;
  }

  async function retryLater() {
    stage.setPossible(false);
    const wait = retryMs;
    retryMs = Math.min(2 * retryMs || FIRST_RETRY_MS, LONGEST_RETRY_MS);
    await new Promise((resolve) => {
      setTimeout(resolve, wait);
      addEventListener("online", resolve, { once: true, signal: life });
    });
    if (!life.aborted) await renewStyle(posterUrl());
    stage.setPossible(true);
  }

  /** @param {InkLoop | VideoLoop} loop */
  function start(loop) {
    const end = new AbortController();
    /** @type {Show} */
    const show = {
      frame,
      folder: posterUrl(),
      signal: end.signal,
      fail: () => end.signal.aborted || retryLater(),
      askForPress: () => stage.setPaused(true),
    };
    return { end, player: "stream" in loop ? playInks(show, loop) : playVideo(show, loop) };
  }

  /** @param {Cue} cue */
  function update({ mayMove, isSeen, isPaused }) {
    const loop = mayMove && chosenLoop();
    if (!loop || !playing?.player.adopt(loop)) stop();
    if (loop && isSeen && !isPaused) playing ??= start(loop);
    playing?.player.run(isSeen && !isPaused);
  }

  const stage = direct(art, update, life);
  if (savesData()) stage.setPaused(true);

  // A visitor who gets no loop still needs a poster that exists.
  if (posterUrl() !== location.href) {
    const onerror = () => renewStyle(posterUrl()).then(stage.refresh);
    Object.assign(new Image(), { onerror, src: posterUrl() });
  }
}

// As an element, it starts and stops by itself when a framework adds or removes a hero.
class Art extends HTMLElement {
  connectedCallback() {
    const { signal } = (this.life = new AbortController());
    if (this.hasAttribute("data-live")) return;
    // The parser connects an element before it has read what is inside.
    const parsing = new MutationObserver(() => startIfWhole());
    const startIfWhole = () => {
      if (!this.querySelector(".sp-pause")) return;
      parsing.disconnect();
      if (!signal.aborted) playLoop(this, signal);
    };
    parsing.observe(this, { childList: true });
    startIfWhole();
  }

  disconnectedCallback() {
    this.life?.abort();
  }
}

// The layer that a page names first is its lowest, so a copy of the link goes before all others.
const ownScript = /** @type {HTMLScriptElement | null} */ (document.currentScript);
const [ownLink] = ownScript?.src ? styleLinks(ownScript.src) : [];
if (ownLink) document.head.prepend(ownLink.cloneNode());

if (!customElements.get("shaderpress-art")) customElements.define("shaderpress-art", Art);
