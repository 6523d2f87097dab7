// The dialogs that change a dashboard. The server checks each change, and its refusal shows in the dialog.
import { element } from "../common/dom.js";
import { ask, field, select } from "../common/forms.js";

/**
 * @typedef {import("../common/types.js").Definition} Definition
 * @typedef {(next: Definition | string) => Promise<void>} Save
 */

const KINDS = ["line", "bar", "candlestick", "table", "value"];

/** @type {(name: string, value?: string | number, attributes?: import("../common/dom.js").Attributes) => HTMLElement} */
const input = (name, value, attributes) => element("input", { name, value, ...attributes });

/** @type {(name: string, text?: string, rows?: number) => HTMLElement} */
const area = (name, text = "", rows = 4) => element("textarea", { name, rows, spellcheck: "false" }, text);

/** @type {(text: string) => string[] | undefined} */
const itemsOf = (text) => (text.trim() ? text.split(",").map((item) => item.trim()) : undefined);

/** @type {(text: string) => number | undefined} */
const numberOf = (text) => (text ? Number(text) : undefined);

/** @type {(definition: Definition, index: number, save: Save) => void} An index past the last panel adds one. */
export function editPanel(definition, index, save) {
  const panels = definition.panels ?? [];
  const panel = panels[index] ?? { title: "", kind: "line" };
  const filters = Object.entries(panel.where ?? {}).map((pair) => pair.join(" = "));
  const whole = { type: "number", min: 1 };
  const ofTable = element(
    "fieldset",
    {},
    field("Stream table", input("table", panel.table, { placeholder: "catalog.orca_table.name", required: true })),
    field(
      "Filter",
      input("where", filters.join(", "), { pattern: "[^=,]+=[^=,]+(,[^=,]+=[^=,]+)*" }),
      "A column and a variable: SecurityID = symbol",
    ),
    field("Rows to keep", input("rows", panel.rows, whole)),
  );
  const ofQuery = element(
    "fieldset",
    {},
    field("Query", area("query", panel.query), "Each variable is a string, under its own name."),
    field("Seconds between runs", input("every", panel.every, { ...whole, placeholder: 2 })),
    field("Compute node", input("node", panel.node, { placeholder: "the first" })),
  );
  const source = select(["a stream table", "a query"], panel.query ? "a query" : "", {});
  source.onchange = () => (ofQuery.disabled = !(ofTable.disabled = source.value === "a query"));
  source.dispatchEvent(new Event("change"));
  const isNew = index === panels.length;
  const fields = [
    field("Title", input("title", panel.title, { required: true })),
    element(
      "div",
      { class: "side-by-side" },
      field("Kind", select(KINDS, panel.kind, { name: "kind" })),
      field("Width, of 12", input("width", panel.width ?? 6, { ...whole, max: 12 })),
      field(
        "Position",
        input("position", index + 1, { ...whole, max: Math.max(index + 1, panels.length), required: true }),
      ),
    ),
    field("Bound to", source),
    ofTable,
    ofQuery,
    field("X column", input("x", panel.x), "For a chart."),
    field(
      "Y columns",
      input("y", panel.y?.join(", ")),
      "With commas between. A candlestick takes its open, high, low and close.",
    ),
    !isNew && element("label", {}, input("remove", "yes", { type: "checkbox" }), " Remove this panel"),
  ];
  ask(isNew ? "Add a panel" : "Change a panel", "Save", fields, (answers) => {
    const where = itemsOf(answers("where"))?.map((pair) => pair.split("=").map((side) => side.trim()));
    const next = {
      title: answers("title"),
      kind: answers("kind"),
      width: numberOf(answers("width")),
      table: answers("table") || undefined,
      where: where && Object.fromEntries(where),
      rows: numberOf(answers("rows")),
      query: answers("query") || undefined,
      every: numberOf(answers("every")),
      node: answers("node") || undefined,
      x: answers("x") || undefined,
      y: itemsOf(answers("y")),
    };
    const others = panels.filter((_, position) => position !== index);
    others.splice(Number(answers("position")) - 1, 0, ...(answers("remove") ? [] : [next]));
    return save({ ...definition, panels: others });
  });
}

/** @type {(definition: Definition, save: Save) => void} */
export function editVariable(definition, save) {
  const fields = [
    field("Name", input("name", "", { required: true, placeholder: "symbol" })),
    field("Default", input("default")),
    field("Choices", input("values"), "With commas between."),
    field("Or a query that gives them", area("query", "", 2)),
  ];
  ask("Add a variable", "Save", fields, (answers) => {
    const variable = {
      name: answers("name"),
      default: answers("default") || undefined,
      values: itemsOf(answers("values")),
      query: answers("query") || undefined,
    };
    return save({ ...definition, variables: [...(definition.variables ?? []), variable] });
  });
}

/** @type {(definition: Definition, save: Save) => void} */
export function editJson(definition, save) {
  const text = field("Definition", area("json", JSON.stringify(definition, null, 2), 24));
  ask("Edit as JSON", "Save", [text], (answers) => save(answers("json")));
}
