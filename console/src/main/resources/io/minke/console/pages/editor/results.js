import { ChartView } from "../charts/chart.js";
import { download, element, patch } from "../common/dom.js";
import { count } from "../common/format.js";
import { button, grid } from "../common/parts.js";
import { textOf } from "../common/values.js";
import { csvLines } from "./csv.js";

/** @typedef {import("../common/types.js").Value} Value */

const PAGE_ROWS = 50;
const LONGEST_LINE = 20;

/** @type {(line: number, value: Value, signal: AbortSignal) => HTMLElement} */
export function drawValue(line, value, signal) {
  if (value.chart) {
    const chart = new ChartView(signal);
    chart.show(value.chart);
    return chart.view;
  }
  const fitsALine = value.rowCount <= LONGEST_LINE && !/table|matrix|dictionary|tuple/.test(value.form);
  return fitsALine ? element("pre", {}, textOf(value) || "NULL") : paged(line, value);
}

/** @type {(line: number, value: Value) => HTMLElement} */
function paged(line, value) {
  const { columns, rows, rowCount } = value;
  const view = element("div", { class: "paged" });
  const isPart = rows.length < rowCount;
  const offer = isPart ? `Download the first ${count(rows.length)} rows` : "Download CSV";
  const save = () => download(`line-${line}${isPart ? "-part" : ""}.csv`, "text/csv", csvLines(value));
  /** @param {number} first */
  function turnTo(first) {
    const end = Math.min(rows.length, first + PAGE_ROWS);
    const last = PAGE_ROWS * Math.floor((rows.length - 1) / PAGE_ROWS);
    /** @type {(word: string, target: number) => HTMLElement} */
    const turn = (word, target) => button(word, () => turnTo(target), { disabled: target === first });
    const pages = rows.length > PAGE_ROWS && [
      turn("First", 0),
      turn("Previous", Math.max(0, first - PAGE_ROWS)),
      turn("Next", Math.min(last, first + PAGE_ROWS)),
      turn("Last", last),
    ];
    const range = `Line ${line}: rows ${count(Math.min(end, first + 1))} to ${count(end)} of ${count(rowCount)}`;
    patch(
      view,
      element(
        "div",
        { class: "heading" },
        element("small", {}, range),
        element("div", { class: "actions" }, pages, button(offer, save)),
      ),
      grid(
        { columns, rows: rows.slice(first, end) },
        `No rows. Columns: ${columns.map(({ name }) => name).join(", ")}`,
      ),
    );
  }
  turnTo(0);
  return view;
}
