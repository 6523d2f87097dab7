// Puts a script's value together from its parts, as rows. A value inside another becomes text.
import { cellText } from "./format.js";

/**
 * @typedef {import("./types.js").Part} Part
 * @typedef {import("./types.js").Value} Value
 */

/**
 * If the parts have been cut short, the value has fewer rows than its rowCount.
 *
 * @param {Part[]} parts
 */
export function readValue(parts) {
  let position = 0;

  /** @returns {Value | null} */
  function next() {
    const head = parts[position++];
    if (!head || !("form" in head)) {
      return null;
    }
    /** @type {Value["rows"]} */
    let rows = [];
    for (let part = parts[position]; part && "rows" in part; part = parts[++position]) {
      rows = rows.concat(part.rows);
    }
    if (head.columns.every((column) => column.type === "ANY")) {
      rows = Array.from({ length: Math.min(head.rowCount, parts.length) }, () => []);
    }
    head.columns.forEach((column, index) => {
      if (column.type === "ANY") {
        rows = rows.flatMap((row) => {
          const inner = next();
          return inner ? [[...row.slice(0, index), textOf(inner), ...row.slice(index)]] : [];
        });
      }
    });
    return head.matrix ? matrixOf({ ...head, rows }, head.matrix) : { ...head, rows };
  }

  /** @type {(cells: Value, shape: import("./types.js").MatrixShape) => Value} */
  function matrixOf(cells, shape) {
    const rowLabels = shape.hasRowLabels ? next() : null;
    const columnLabels = shape.hasColumnLabels ? next() : null;
    const whole = cells.rows.length === cells.rowCount;
    const columns = Array.from({ length: whole ? shape.columns : 0 }, (_, index) => ({
      name: cellText(columnLabels?.rows[index]?.[0] ?? `#${index}`),
      type: cells.columns[0].type,
    }));
    const rows = Array.from({ length: whole ? shape.rows : 0 }, (_, row) => [
      ...(rowLabels ? [rowLabels.rows[row]?.[0] ?? null] : []),
      ...columns.map((_, index) => cells.rows[index * shape.rows + row][0]),
    ]);
    const label = rowLabels ? [{ name: "label", type: rowLabels.columns[0].type }] : [];
    return { ...cells, rowCount: shape.rows, columns: [...label, ...columns], rows };
  }

  return next() ?? { form: "nothing", rowCount: 0, columns: [], rows: [] };
}

/** @type {(value: Value) => string} */
export function textOf({ form, columns, rows, rowCount, display }) {
  const items = rows.map((row) => row.map(cellText).join(form === "dictionary" ? ": " : ", "));
  const all = [...items, ...(rows.length < rowCount ? ["…"] : [])];
  switch (form) {
    case "scalar":
    case "pair":
      return all.join(":");
    case "dictionary":
      return `{${all.join(", ")}}`;
    case "table":
    case "matrix":
      return `${form}(${[columns.map((column) => column.name).join(", "), ...all].join("; ")})`;
    case "enclosing":
      return "<the dictionary that holds this>";
    default:
      return columns.length ? `[${all.join(", ")}]` : (display ?? "");
  }
}
