// Figures in words. What is not known is a dash, and never a zero.

/** @typedef {(value: number | null | undefined) => string} Format */

const UNKNOWN = "–";
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const BRIEF = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" });

/** @type {(format: (value: number) => string) => Format} */
const known = (format) => (value) => (typeof value === "number" && Number.isFinite(value) ? format(value) : UNKNOWN);

export const count = known(WHOLE.format);
export const brief = known((value) => BRIEF.format(Math.round(value)));
export const percent = known((share) => `${Math.round(Math.min(1, share) * 100)}%`);
export const moment = known((millis) => (millis ? MOMENT.format(millis) : UNKNOWN));

export const bytes = known((size) => {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${(size / 1024 ** power).toFixed(power ? 1 : 0)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
});

export const duration = known((millis) =>
  millis >= 1000 ? `${(millis / 1000).toFixed(1)} s` : `${millis.toFixed(millis < 10 ? 2 : 0)} ms`,
);

/** @type {(fullName: string) => string} */
export const lastName = (fullName) => fullName.replace(/^.*[./]/, "");

/** @type {(cell: import("./types.js").Cell) => string} */
export const cellText = (cell) => (Array.isArray(cell) ? `[${cell.join(", ")}]` : String(cell ?? ""));

/** @type {(column: import("./types.js").Column) => boolean} */
export const isNumeric = (column) => /^(SHORT|INT|LONG|FLOAT|DOUBLE|DECIMAL\d+\(\d+\))$/.test(column.type);
