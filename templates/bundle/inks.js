// Plays a stream of changed cells on a canvas. src/encode/cells.c describes the stream.

const BLOCK_SIDE = 8;
const LONGEST_CATCH_UP_MS = 100;

/**
 * A page that was opened from the disk may load scripts, but not fetch files.
 * @param {URL} url
 * @returns {Promise<string>}
 */
function offlineCopy(url) {
  const script = Object.assign(document.createElement("script"), {
    src: new URL("hero-offline.js", url).href,
    loops: /** @type {Record<string, string>} */ ({}),
  });
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.loops[url.href.replace(/.*\//, "")]);
    script.onerror = reject;
    document.head.append(script);
  });
}

/**
 * The places of the cells, in the order that the stream counts them.
 * @param {number} width
 * @param {number} height
 * @param {Uint8Array} tile
 */
function orderCells(width, height, tile) {
  const side = Math.sqrt(tile.length);
  const order = new Uint32Array(width * height);
  let count = 0;
  for (let top = 0; top < height; top += BLOCK_SIDE) {
    for (let left = 0; left < width; left += BLOCK_SIDE) {
      const first = count;
      for (let y = top; y < Math.min(top + BLOCK_SIDE, height); y++) {
        for (let x = left; x < Math.min(left + BLOCK_SIDE, width); x++) {
          const noise = Math.imul((Math.imul(x, 288237660) + y * 25070368) >>> 14, 868072) >>> 24;
          const threshold = side ? tile[(y % side) * side + (x % side)] : noise;
          order[count++] = (threshold << 24) | ((y - top) * width + x);
        }
      }
      order.subarray(first, count).sort();
      for (let i = first; i < count; i++) order[i] = (order[i] & 0xffffff) + top * width;
    }
  }
  return order;
}

/** @param {ArrayBuffer} buffer */
function openStream(buffer) {
  const [width, height, inks, frames, ...lengths] = new Uint32Array(buffer, 0, 8);
  let end = 32;
  const [tile, gaps, longGaps, steps] = lengths.map(
    (length) => new Uint8Array(buffer, (end += length) - length, length),
  );
  const order = orderCells(width, height, tile);
  const cells = new Uint8Array(order.length);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  let colors = new Uint32Array(inks);
  let [gapAt, longGapAt, stepAt] = [0, 0, 0];

  function applyChanges() {
    for (let rank = 0; ; rank++) {
      let byte = gaps[gapAt++];
      rank += byte & 127;
      for (let scale = 128; byte > 127; scale *= 128) {
        byte = longGaps[longGapAt++];
        rank += (byte & 127) * scale;
      }
      if (rank >= order.length || gapAt > gaps.length) return;
      const place = order[rank];
      cells[place] = (cells[place] + steps[stepAt++]) % inks;
      pixels[place] = colors[cells[place]];
    }
  }

  applyChanges();
  const start = [gapAt, longGapAt, stepAt];
  return {
    image,
    frame: 0,
    advance() {
      applyChanges();
      this.frame = (this.frame + 1) % frames;
      if (this.frame === 0) [gapAt, longGapAt, stepAt] = start;
    },
    /** @param {string[]} palette As #rrggbb. */
    print(palette) {
      colors = Uint32Array.from(palette, (hex) =>
        Number(hex.replace(/#(..)(..)(..)/, "0xff$3$2$1")),
      );
      for (let place = 0; place < cells.length; place++) pixels[place] = colors[cells[place]];
    },
  };
}

/**
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function fetchStream(url, signal) {
  const response = await fetch(url.protocol === "file:" ? await offlineCopy(url) : url, { signal });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const bytes = (await response.blob()).stream().pipeThrough(new DecompressionStream("gzip"));
  return openStream(await new Response(bytes).arrayBuffer());
}

/**
 * @param {Show} show
 * @param {InkLoop} loop
 * @returns {Player}
 */
function playInks({ frame, folder, signal, fail }, loop) {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  /** @type {ReturnType<typeof openStream> | undefined} */
  let stream;
  /** @type {string[] | undefined} */
  let printed;
  let [isRunning, request, lastTime, framesDue] = [false, 0, NaN, 0];

  function draw() {
    if (!stream) return;
    const now = stream.frame;
    const palette = loop.palettes.filter(({ from }) => from <= now).pop()?.inks ?? [];
    if (palette !== printed) stream.print((printed = palette));
    context?.putImageData(stream.image, 0, 0);
  }

  /** @param {number} time */
  function tick(time) {
    framesDue += ((Math.min(time - lastTime, LONGEST_CATCH_UP_MS) || 0) * loop.fps) / 1000;
    lastTime = time;
    // The slack keeps a frame that is due on a refresh of the screen from slipping to the next.
    const count = Math.floor(framesDue + 0.25);
    framesDue -= count;
    for (let i = 0; i < count; i++) stream?.advance();
    if (count > 0) draw();
    request = requestAnimationFrame(tick);
  }

  /** @param {boolean} value */
  function run(value) {
    isRunning = value;
    if (isRunning && stream) {
      request ||= requestAnimationFrame(tick);
    } else {
      cancelAnimationFrame(request);
      [request, lastTime] = [0, NaN];
    }
  }

  fetchStream(new URL(loop.stream, folder), signal).then((opened) => {
    if (signal.aborted) return;
    stream = opened;
    Object.assign(canvas, { width: stream.image.width, height: stream.image.height });
    draw();
    frame.append(canvas);
    run(isRunning);
  }, fail);
  signal.addEventListener("abort", () => {
    run(false);
    canvas.remove();
  });

  return {
    run,
    adopt(other) {
      if (!("stream" in other) || other.stream !== loop.stream) return false;
      loop = other;
      draw();
      return true;
    },
  };
}
