import { poll } from "../common/api.js";
import { element, patch } from "../common/dom.js";
import { bytes, count } from "../common/format.js";
import { watchQuery, watchTail } from "../common/live.js";
import {
  badge,
  button,
  empty,
  facts,
  grid,
  heading,
  link,
  list,
  problem,
  remark,
  schema,
  section,
} from "../common/parts.js";
import { Rates } from "../common/rates.js";

/** @typedef {import("../common/types.js").Table} Table */

const SHOWN_ROWS = 50;

/** @param {import("../common/types.js").Page} page */
export function showTable(page) {
  const rates = new Rates();
  /** @type {HTMLElement | undefined} */
  let rows;
  /** @param {Table} whole */
  function draw(whole) {
    const { table, millis } = whole;
    const isStream = table.kind === "stream";
    rows ??= isStream ? tailOf(table.name, page.signal) : sampleOf(table.name, page.signal);
    return [
      heading(table.name),
      facts([
        ["Rows", count(table.size?.rows)],
        ["Size", bytes(table.size?.bytes)],
        isStream
          ? ["Rows a second", count(rates.of(table.name, millis, table.size?.endOffset))]
          : ["Files", count(table.size?.files)],
        isStream
          ? ["Kept for", `${count(whole.retentionMinutes || 1440)} min`]
          : ["Partitioned by", whole.partitionedBy.join(", ") || "nothing"],
        ["Served by", table.node || badge("away")],
        [
          table.raftGroup === null ? "Only copy" : `Replicas, group ${table.raftGroup}`,
          element("small", {}, table.replicas.join(", ")),
        ],
      ]),
      rows,
      section("Schema", schema(whole.columns), whole.keyColumns.length > 0 && `Key: ${whole.keyColumns.join(", ")}`),
      section("Readers and writers", drawUsers(whole)),
    ];
  }
  poll(page, `table?name=${encodeURIComponent(page.name)}`, draw, page.name.startsWith("dfs:") ? 10_000 : 1000);
}

/** @param {Table} whole */
const drawUsers = ({ readers, writers }) =>
  list(
    [...writers.map((graph) => [graph, "writes it"]), ...readers.map((graph) => [graph, "reads it"])],
    [
      ["Graph", ([graph]) => link("graphs", graph)],
      ["Use", ([, use]) => use, "prose"],
    ],
    "No graph uses it.",
  );

/** @type {(table: string, signal: AbortSignal) => HTMLElement} */
function tailOf(table, signal) {
  const view = element("div", { class: "tail" }, empty("Loading…"));
  const toggle = button("Pause", () => (toggle.textContent === "Pause" ? pause() : follow()));
  let pausing = new AbortController();
  function pause() {
    toggle.textContent = "Follow";
    pausing.abort();
  }
  function follow() {
    toggle.textContent = "Pause";
    pausing = new AbortController();
    watchTail(
      { table, rows: SHOWN_ROWS },
      {
        rows: ({ columns, rows }, note) =>
          patch(view, grid({ columns, rows: [...rows].reverse() }, "No rows yet."), remark(note)),
        error: (message) => patch(view, problem(message)),
      },
      AbortSignal.any([signal, pausing.signal]),
    );
  }
  follow();
  const title = element("div", { class: "heading" }, element("h2", {}, "Live tail, newest first"), toggle);
  return element("section", { "data-kept": true }, title, view);
}

/** @type {(table: string, signal: AbortSignal) => HTMLElement} */
function sampleOf(table, signal) {
  const view = element("div", { class: "tail" }, empty("Loading…"));
  const split = table.lastIndexOf("/");
  watchQuery(
    {
      query: `select top ${SHOWN_ROWS} * from loadTable(shownDatabase, shownTable)`,
      variables: { shownDatabase: table.slice(0, split), shownTable: table.slice(split + 1) },
      every: 60,
    },
    { rows: (rows, note) => patch(view, grid(rows), remark(note)), error: (message) => patch(view, problem(message)) },
    signal,
  );
  return element("section", { "data-kept": true }, element("h2", {}, "First rows"), view);
}
