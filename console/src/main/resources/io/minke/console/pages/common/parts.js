// Small pieces that many pages share.
import { element } from "./dom.js";
import { cellText, isNumeric } from "./format.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {(...words: Child[]) => HTMLElement} */
export const empty = (...words) => element("p", { class: "empty" }, ...words);

/** @type {(message: string) => HTMLElement} */
export const problem = (message) => element("pre", { class: "problem", role: "alert" }, message);

/** @type {(text: string) => HTMLElement} */
export const remark = (text) => element("p", { class: "remark" }, text);

/** @type {(status: string) => HTMLElement} */
export const badge = (status) => element("span", { class: "badge", "data-status": status }, status);

/** @type {(section: string, name: string, text?: string) => HTMLElement} */
export const link = (section, name, text = name) =>
  element("a", { href: `#/${section}/${encodeURIComponent(name)}` }, text);

/** @type {(text: string, onclick: () => unknown, attributes?: import("./dom.js").Attributes) => HTMLButtonElement} */
export const button = (text, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, text);

/** @type {(title: Child, ...actions: Child[]) => HTMLElement} */
export const heading = (title, ...actions) =>
  element("div", { class: "heading" }, element("h1", {}, title), element("div", { class: "actions" }, ...actions));

/** @type {(title: string, ...contents: Child[]) => HTMLElement} */
export const section = (title, ...contents) => element("section", {}, element("h2", {}, title), ...contents);

/** @type {(figures: [string, Child][]) => HTMLElement} */
export const facts = (figures) =>
  element(
    "dl",
    { class: "facts" },
    figures.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
  );

/**
 * @template T
 * @param {T[]} items
 * @param {[title: string, cell: (item: T) => Child, style?: "number" | "prose" | "minor"][]} columns
 * @param {Child} ifEmpty
 */
export function list(items, columns, ifEmpty = "None.") {
  const titles = columns.map(([title, , style]) => element("th", { scope: "col", class: style }, title));
  const rows = items.map((item) =>
    element("tr", {}, ...columns.map(([, cell, style]) => element("td", { class: style }, cell(item)))),
  );
  const table = element("table", {}, element("thead", {}, element("tr", {}, titles)), element("tbody", {}, rows));
  return items.length ? element("div", { class: "list", tabindex: 0 }, table) : empty(ifEmpty);
}

/** @type {(rows: import("./types.js").Rows, ifEmpty?: string) => HTMLElement} */
export const grid = ({ columns, rows }, ifEmpty = "No rows.") =>
  list(
    rows,
    columns.map((column, index) => [
      column.name,
      (row) => cellText(row[index]),
      isNumeric(column) ? "number" : undefined,
    ]),
    ifEmpty,
  );

/** @type {(columns: import("./types.js").Column[]) => HTMLElement} */
export const schema = (columns) =>
  element(
    "ul",
    { class: "schema" },
    columns.map(({ name, type }) => element("li", {}, name, " ", element("small", {}, type))),
  );

/** @type {(name: string, value: string) => void} Puts a choice in the address, without leaving the page. */
export function remember(name, value) {
  const [path, query] = location.hash.split("?");
  const parameters = new URLSearchParams(query);
  parameters.set(name, value);
  history.replaceState(null, "", `${path}?${parameters}`);
}
