import { element } from "../common/dom.js";

const TOKENS =
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))|(?<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`\w+)|(?<number>\b\d[\w.:]*)|(?<keyword>@state|\b(?:def|defg|return|if|else|for|in|do|while|try|catch|use|share|go|select|exec|from|where|group|context|pivot|order|by|as|limit|top|update|insert|into|delete|set|and|or|true|false|NULL)\b)/g;
/** A longer script is shown plain, so that typing stays quick. */
const MOST_COLOURED = 100_000;

/** A text area over a coloured copy of its text, with line numbers and a mark for an error. */
export class Code {
  area = element("textarea", { "aria-label": "Script", spellcheck: "false", autocapitalize: "off", wrap: "off" });
  #numbers = element("pre", { class: "numbers", "aria-hidden": "true" });
  #colours = element("pre", { "aria-hidden": "true" });
  #marks = element("pre", { class: "marks", "aria-hidden": "true" });
  view = element("div", { class: "code" }, this.#numbers, element("div", {}, this.#marks, this.#colours, this.area));

  /** @param {string} text */
  constructor(text) {
    this.area.value = text;
    this.area.addEventListener("input", () => this.#paint());
    this.#paint();
  }

  #paint() {
    const text = this.area.value;
    const pieces = new DocumentFragment();
    let end = 0;
    for (const match of text.length > MOST_COLOURED ? [] : text.matchAll(TOKENS)) {
      const kind = Object.entries(match.groups ?? {}).find(([, found]) => found)?.[0];
      pieces.append(text.slice(end, match.index), element("span", { class: kind }, match[0]));
      end = match.index + match[0].length;
    }
    this.#colours.replaceChildren(pieces, `${text.slice(end)}\n`);
    this.#numbers.textContent = Array.from(text.split("\n"), (_, index) => index + 1).join("\n");
    this.clearMark();
  }

  /** The selection, or else everything. What comes before it is blanked, so that lines and columns stay as they are. */
  chosenText() {
    const { value, selectionStart: start, selectionEnd: end } = this.area;
    return start === end ? value : value.slice(0, start).replace(/[^\n]/gu, " ") + value.slice(start, end);
  }

  clearMark() {
    this.#marks.replaceChildren();
  }

  /** @type {(line: number, column: number) => number} Returns the position in the text. Both count from 1. */
  mark(line, column) {
    const lines = this.area.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
    const word = /^(\w+|.)?/u.exec(this.area.value.slice(before.length))?.[0] || " ";
    const mark = element("mark", {}, word);
    this.#marks.replaceChildren(before, mark);
    mark.scrollIntoView({ block: "nearest", inline: "nearest" });
    return before.length;
  }

  /** @type {(line: number, column: number) => void} */
  goTo(line, column) {
    const position = this.mark(line, column);
    this.area.setSelectionRange(position, position);
    this.area.focus({ preventScroll: true });
  }
}
