// Calls the HTTP API.
import { patch } from "./dom.js";
import { problem } from "./parts.js";

const PATIENCE_MILLIS = 15_000;

/** @type {Set<string>} */
const broken = new Set();

/** @type {(link: string, isUp: boolean) => void} Shows the banner while any link to the server is down. */
export function reportLink(link, isUp) {
  isUp ? broken.delete(link) : broken.add(link);
  document.getElementById("offline")?.toggleAttribute("hidden", broken.size === 0);
  document.body.classList.toggle("offline", broken.size > 0);
}

/**
 * @template T
 * @param {string} method
 * @param {string} path After /api/.
 * @param {BodyInit} [body]
 * @returns {Promise<T>}
 */
export async function call(method, path, body) {
  const signal = method === "GET" ? AbortSignal.timeout(PATIENCE_MILLIS) : null;
  const reply = await fetch(`api/${path}`, { method, body, signal }).catch(() => {
    reportLink("http", method !== "GET");
    throw new Error(`The server does not answer.${method === "GET" ? "" : " It may have made the change."}`);
  });
  reportLink("http", true);
  if (reply.status === 401 && path !== "login") {
    location.reload();
  }
  const answer = await reply.json().catch(() => ({ error: `The server answers with the status ${reply.status}.` }));
  if (!reply.ok) {
    throw new Error(answer.error);
  }
  return answer;
}

/** @type {(failure: unknown) => string} */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));

/** @type {(path: string) => WebSocket} */
export const openSocket = (path) => new WebSocket(new URL(`api/${path}`, location.href).href.replace(/^http/, "ws"));

/**
 * Keeps an element showing the answer to a request, until the signal. A hidden tab asks nothing.
 *
 * @template T
 * @param {{view: Element, signal: AbortSignal}} place
 * @param {string} path
 * @param {(answer: T) => import("./dom.js").Child} draw
 */
export async function poll({ view, signal }, path, draw, pauseMillis = 1000) {
  signal.addEventListener("abort", () => reportLink("http", true));
  let drawn = false;
  while (!signal.aborted) {
    const started = Date.now();
    try {
      patch(view, draw(await call("GET", path)));
      drawn = true;
    } catch (failure) {
      // While the server is away, the last answer stays, under the banner.
      if (!(drawn && broken.has("http"))) {
        patch(view, problem(messageOf(failure)));
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMillis + Math.min(pauseMillis, Date.now() - started)));
    await new Promise(requestAnimationFrame);
  }
}
