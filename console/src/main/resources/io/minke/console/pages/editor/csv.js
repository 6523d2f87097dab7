import { cellText, isNumeric } from "../common/format.js";

/** @type {(text: string) => string} As saveText does, so that a spreadsheet runs nothing and loadText undoes it. */
const defused = (text) => (/^'*[=+\-@\t\r]/.test(text) ? `'${text}` : text);

/** @type {(text: string) => string} */
const quoted = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** @param {import("../common/types.js").Rows} value */
export function csvLines({ columns, rows }) {
  const numeric = columns.map(isNumeric);
  const body = rows.map((row) => row.map((cell, index) => (numeric[index] ? cellText(cell) : defused(cellText(cell)))));
  const lines = [columns.map(({ name }) => defused(name)), ...body].map((cells) => cells.map(quoted).join(","));
  // An empty line would be read as no row.
  return lines.map((line) => `${line || '""'}\n`);
}
