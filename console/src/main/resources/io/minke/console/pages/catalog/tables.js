import { call, poll } from "../common/api.js";
import { bytes, count } from "../common/format.js";
import { badge, heading, link, list, section } from "../common/parts.js";
import { Rates } from "../common/rates.js";

/** @typedef {import("../common/types.js").TableSummary} Summary */

const MEASURE_EVERY_MILLIS = 60_000;

/** @param {import("../common/types.js").Page} page */
export function showTables(page) {
  const rates = new Rates();
  /** @type {Map<string, Summary["size"]>} */
  const measured = new Map();
  /** @type {Map<string, number>} When each is to be measured again. */
  const due = new Map();
  let measuring = Promise.resolve();

  /** @param {Summary} table A historical table is dear to measure, so that is done seldom, and one at a time. */
  function sizeOf({ kind, name, size }) {
    if (kind === "historical" && (due.get(name) ?? 0) <= Date.now()) {
      due.set(name, Infinity);
      measuring = measuring
        .then(() => measure(name))
        .catch(() => void measured.delete(name))
        .then(() => void due.set(name, Date.now() + MEASURE_EVERY_MILLIS));
    }
    return size ?? measured.get(name);
  }

  /** @param {string} name */
  async function measure(name) {
    if (!page.signal.aborted) {
      /** @type {import("../common/types.js").Table} */
      const { table } = await call("GET", `table?name=${encodeURIComponent(name)}`);
      measured.set(name, table.size);
    }
  }

  /** @type {(tables: Summary[], title: string, figure: (table: Summary) => string, ifEmpty: string) => HTMLElement} */
  const drawList = (tables, title, figure, ifEmpty) =>
    list(
      tables,
      [
        ["Name", (table) => link("tables", table.name)],
        ["Rows", (table) => count(sizeOf(table)?.rows), "number"],
        [title, figure, "number"],
        ["Size", (table) => bytes(sizeOf(table)?.bytes), "number"],
        ["Columns", (table) => table.columnCount, "number"],
        ["Served by", (table) => table.node || badge("away")],
        ["Replicas", (table) => table.replicas.join(", "), "minor"],
      ],
      ifEmpty,
    );

  /** @param {{millis: number, tables: Summary[]}} answer */
  const draw = ({ millis, tables }) => [
    heading("Tables"),
    section(
      "Stream tables",
      drawList(
        tables.filter((table) => table.kind === "stream"),
        "Rows a second",
        (table) => count(rates.of(table.name, millis, table.size?.endOffset)),
        "None yet. A graph's sources and sinks appear here.",
      ),
    ),
    section(
      "Historical tables",
      drawList(
        tables.filter((table) => table.kind === "historical"),
        "Files",
        (table) => count(sizeOf(table)?.files),
        "None yet. The tables of dfs:// databases appear here.",
      ),
    ),
  ];
  poll(page, "tables", draw, 2000);
}
