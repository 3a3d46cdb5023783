// WebKitGTK, the nearest thing to Safari on Linux. Puppeteer cannot drive it, so this gives the few
// methods of a Puppeteer page that the tests share, over WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { scratch, startDisplay } from "./support.mjs";

/**
 * Calls `attempt` until it gives something true.
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function poll(attempt) {
  for (const deadline = Date.now() + 30000; Date.now() < deadline; await sleep(30)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error("WebKit timed out");
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * Starts a browser with one window, which each new page takes over.
 * @param {number} dpr A whole number.
 * @returns {Promise<import("puppeteer-core").Browser>}
 */
export async function launchWebKit(dpr) {
  const [display, port, home] = [await startDisplay(), await freePort(), scratch()];
  const env = { ...process.env, DISPLAY: display.name, GDK_SCALE: String(dpr), HOME: home };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  driver.once("close", display.stop);
  await once(driver, "spawn");

  /** @type {(method: string, path: string, body?: object) => Promise<any>} */
  const ask = async (method, path, body) => {
    const address = `http://127.0.0.1:${port}${path}`;
    const { value } = await (await fetch(address, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await poll(() => ask("GET", "/status").catch(() => false));
  const { sessionId } = await ask("POST", "/session", { capabilities: {} }).catch((error) => {
    driver.kill();
    throw error;
  });
  const session = `/session/${sessionId}`;

  /** @type {(code: Function | string, ...args: unknown[]) => Promise<any>} */
  const evaluate = (code, ...args) => {
    const script = typeof code === "string" ? `return ${code}` : `return (${code})(...arguments)`;
    return ask("POST", `${session}/execute/sync`, { script, args });
  };
  let narrowed = 0;
  const page = {
    browser: () => browser,
    evaluate,
    /** @type {(code: Function | string, options?: object, ...args: unknown[]) => Promise<any>} */
    waitForFunction: (code, _, ...args) => poll(() => evaluate(code, ...args)),
    /** @param {string} url */
    async goto(url) {
      await ask("POST", `${session}/url`, { url });
      // The window will not get as narrow as a phone, so the page does.
      await evaluate(`document.documentElement.style.width = "${narrowed}px"`);
    },
    /** @param {{width: number, height: number}} size */
    async setViewport({ width, height }) {
      narrowed = width;
      const bars = await evaluate("outerHeight - innerHeight");
      await ask("POST", `${session}/window/rect`, { width, height: height + bars });
    },
    async screenshot() {
      const whole = PNG.sync.read(Buffer.from(await ask("GET", `${session}/screenshot`), "base64"));
      const part = new PNG({ width: narrowed * dpr, height: whole.height });
      PNG.bitblt(whole, part, 0, 0, part.width, part.height, 0, 0);
      return PNG.sync.write(part);
    },
    close: () => page.goto("about:blank"),
  };
  /** @type {any} */
  const browser = {
    newPage: async () => page,
    close: () => ask("DELETE", session).finally(() => driver.kill()),
  };
  return browser;
}
