import { ChartView } from "../charts/chart.js";
import { messageOf } from "../common/api.js";
import { element, patch } from "../common/dom.js";
import { cellText, count, isNumeric } from "../common/format.js";
import { watchQuery, watchTail } from "../common/live.js";
import { empty, grid, problem } from "../common/parts.js";

/**
 * @typedef {import("../common/types.js").Panel} Panel
 * @typedef {import("../common/types.js").Rows} Rows
 */

const MOST_LISTED = 200;
const DEFAULT_ROWS = 100;
const NONE_LATELY = "None among the table's latest rows.";
const LARGE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 4 });
/** A price such as 1.08345 keeps every digit. */
const SMALL = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 9 });

/** @type {(panel: Panel, values: Record<string, string>, signal: AbortSignal, action: HTMLElement) => HTMLElement} */
export function drawPanel(panel, values, signal, action) {
  const body = element("div", { class: "body" }, empty("Loading…"));
  const note = element("p", { class: "remark" });
  const chart = new ChartView(signal);
  /** @type {import("../common/live.js").Viewer} */
  const viewer = {
    rows(rows, remark) {
      note.textContent = remark;
      try {
        patch(
          body,
          rows.rows.length ? contentsOf(panel, rows, chart) : empty(panel.where ? NONE_LATELY : "No rows yet."),
        );
      } catch (failure) {
        viewer.error(messageOf(failure));
      }
    },
    error: (message) => patch(body, problem(message)),
  };
  const { query, every, node, table = "", x, y } = panel;
  if (query) {
    watchQuery({ query, every, node, variables: values }, viewer, signal);
  } else {
    const where = Object.fromEntries(Object.entries(panel.where ?? {}).map(([column, name]) => [column, values[name]]));
    const columns = y?.length ? [...(x ? [x] : []), ...y] : [];
    const rows = panel.rows ?? (panel.kind === "value" || (panel.kind === "bar" && !x) ? 1 : DEFAULT_ROWS);
    watchTail({ table, where, columns, rows }, viewer, signal);
  }
  const title = element("div", { class: "heading" }, element("h2", {}, panel.title), action);
  const view = element(
    "section",
    { class: "panel", "data-kind": panel.kind, "aria-label": panel.title },
    title,
    body,
    note,
  );
  view.style.setProperty("--width", String(panel.width ?? 6));
  return view;
}

/** @type {(panel: Panel, rows: Rows, chart: ChartView) => HTMLElement | (HTMLElement | false)[]} */
function contentsOf({ kind, x, y, table }, { columns, rows }, chart) {
  /** @param {string} name */
  function indexOf(name) {
    const index = columns.findIndex((column) => column.name.toLowerCase() === name.toLowerCase());
    if (index < 0) {
      throw new Error(`There is no column '${name}'. There are: ${columns.map((column) => column.name).join(", ")}`);
    }
    return index;
  }
  const label = x ? indexOf(x) : -1;
  const isChart = kind !== "table" && kind !== "value";
  const unnamed = [...columns.keys()].filter((index) => index !== label && (!isChart || isNumeric(columns[index])));
  const chosen = y?.length ? y.map(indexOf) : unnamed;
  const last = rows[rows.length - 1];
  if (kind === "value") {
    const cell = last[chosen[0]];
    const text = typeof cell === "number" ? (Math.abs(cell) < 1e5 ? SMALL : LARGE).format(cell) : cellText(cell);
    return element("p", { class: "single", title: cellText(cell) }, text || "–");
  }
  if (kind === "table") {
    const listed = (table ? [...rows].reverse() : rows).slice(0, MOST_LISTED);
    return [
      grid({
        columns: chosen.map((index) => columns[index]),
        rows: listed.map((row) => chosen.map((index) => row[index])),
      }),
      rows.length > MOST_LISTED &&
        element("p", { class: "remark" }, `The first ${MOST_LISTED} of ${count(rows.length)} rows.`),
    ];
  }
  const unfit = chosen.find((index) => !isNumeric(columns[index]));
  if (unfit !== undefined || chosen.length === 0) {
    throw new Error(
      unfit === undefined ? "No column holds numbers." : `The column '${columns[unfit].name}' holds no numbers.`,
    );
  }
  /** @type {(cell: import("../common/types.js").Cell) => number | null} */
  const number = (cell) => (cell === null ? null : Number(cell));
  const data =
    kind === "bar" && !x
      ? {
          labels: chosen.map((index) => columns[index].name),
          series: [{ name: "last row", values: chosen.map((index) => number(last[index])) }],
        }
      : {
          labels: x ? rows.map((row) => row[label]) : undefined,
          series: chosen.map((index) => ({ name: columns[index].name, values: rows.map((row) => number(row[index])) })),
        };
  chart.show({ kind: kind === "bar" ? "column" : kind, titles: [], ...data });
  return chart.view;
}
