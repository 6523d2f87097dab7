// The tab's watches, which share one WebSocket and start again by themselves when it comes back.
import { call, openSocket, reportLink } from "./api.js";
import { readValue } from "./values.js";

/**
 * @typedef {import("./types.js").Rows} Rows
 * @typedef {Rows & {error?: string, fresh: boolean, full: boolean, unread: number, parts?: import("./types.js").Part[], nextMillis: number}} Update
 * @typedef {{rows: (rows: Rows, remark: string) => void, error: (message: string) => void}} Viewer
 */

const RETRY_MILLIS = 1000;
const SLOWED_MILLIS = 10_000;
const LATE_MILLIS = 5000;

/** @type {Map<number, {request: object, take: (update: Update) => void, viewer: Viewer}>} */
const watches = new Map();
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;

/** @type {(message: object) => void} */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(message));
  }
}

function connect() {
  if (socket || watches.size === 0) {
    return;
  }
  socket = openSocket("live");
  socket.onopen = () => {
    reportLink("live", true);
    watches.forEach(({ request }, id) => send({ ...request, id }));
  };
  socket.onmessage = (event) => {
    const update = JSON.parse(event.data);
    if (update.id === undefined) {
      watches.forEach(({ viewer }) => viewer.error(update.error));
      return;
    }
    // A hidden tab draws no frames, and so asks for nothing more.
    requestAnimationFrame(() => send({ type: "next", id: update.id }));
    const watch = watches.get(update.id);
    update.error ? watch?.viewer.error(update.error) : watch?.take(update);
  };
  socket.onclose = () => {
    socket = null;
    reportLink("live", watches.size === 0);
    if (watches.size > 0) {
      // A socket cannot say that it was refused for a login that has expired, but a request can.
      setTimeout(() => call("GET", "cluster").then(connect, connect), RETRY_MILLIS);
    }
  };
}

/** @type {(request: object, take: (update: Update) => void, viewer: Viewer, signal: AbortSignal) => void} */
function watch(request, take, viewer, signal) {
  if (signal.aborted) {
    return;
  }
  const id = ++lastId;
  watches.set(id, { request, take, viewer });
  send({ ...request, id });
  connect();
  signal.addEventListener("abort", () => {
    watches.delete(id);
    send({ type: "stop", id });
    if (watches.size === 0) {
      reportLink("live", true);
    }
  });
}

/**
 * Follows the last rows of a stream table. Its remark says so for as long as they have a gap.
 *
 * @param {{table: string, rows: number, columns?: string[], where?: Record<string, string>}} request
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
export function watchTail(request, viewer, signal) {
  /** @type {Rows["rows"]} */
  let rows = [];
  let sinceGap = Infinity;
  /** @param {Update} update */
  function take(update) {
    const anew = update.fresh || update.full;
    rows = (anew ? update.rows : rows.concat(update.rows)).slice(-request.rows);
    sinceGap = update.unread > 0 ? 0 : anew ? Infinity : sinceGap + update.rows.length;
    viewer.rows({ columns: update.columns, rows }, sinceGap < request.rows ? "Sampled: some rows went by unread." : "");
  }
  watch({ type: "tail", ...request }, take, viewer, signal);
}

/**
 * Follows the value of a script.
 *
 * @param {{query: string, node?: string, every?: number, variables?: Record<string, string>}} request
 * @param {Viewer} viewer
 * @param {AbortSignal} signal
 */
export function watchQuery(request, viewer, signal) {
  /** @type {Rows} */
  let value = { columns: [], rows: [] };
  /** @type {number | undefined} A query may wait long, as for a graph that is recovering, while its old value shows. */
  let overdue;
  /** @param {Update} update */
  function take({ parts, nextMillis }) {
    value = parts ? readValue(parts) : value;
    const age = `As of ${new Date().toLocaleTimeString("sv-SE")}`;
    const slowed = nextMillis > Math.max(SLOWED_MILLIS, 1000 * (request.every ?? 0));
    viewer.rows(value, slowed ? `${age}: a slow query is run less often.` : "");
    clearTimeout(overdue);
    overdue = setTimeout(() => viewer.rows(value, `${age}: the next result is late.`), nextMillis + LATE_MILLIS);
  }
  /** @param {string} message */
  function error(message) {
    clearTimeout(overdue);
    viewer.error(message);
  }
  signal.addEventListener("abort", () => clearTimeout(overdue));
  watch({ type: "query", ...request }, take, { ...viewer, error }, signal);
}
