import { nodeChoice } from "../cluster/node-choice.js";
import { element, patch } from "../common/dom.js";
import { duration } from "../common/format.js";
import { loginNotice } from "../common/login.js";
import { badge, button, empty, heading, problem } from "../common/parts.js";
import { Code } from "./code.js";
import { drawValue } from "./results.js";
import { Session } from "./session.js";

const MOST_OUTPUTS = 500;
const DRAFT = "minke-script";
const FIRST_SCRIPT = `// Ctrl+Enter runs the selection, or else the whole script.
time = 09:30:00 + til(300)
price = round(100 + cumsum(norm(0, 0.1, 300)), 2)
plot([price, mavg(price, 20) as average], time, "A random walk")

select first(price) as open, max(price) as high,
    min(price) as low, last(price) as close
from table(time, price) group by minute(time) as minute
`;

/** @type {HTMLElement[] | undefined} It outlives its page, so that a script goes on while the user looks at others. */
let editor;

/** @param {import("../common/types.js").Page} page */
export function showEditor({ view, who, signal }) {
  editor ??= makeEditor(`${DRAFT} ${who.user}`);
  view.replaceChildren(loginNotice(signal), ...editor);
}

/** @param {string} draft Where the browser keeps the text. */
function makeEditor(draft) {
  const code = new Code(localStorage.getItem(draft) ?? FIRST_SCRIPT);
  const output = element(
    "div",
    { class: "output", role: "log", "aria-label": "Results" },
    empty("Results appear here."),
  );
  const status = element("span", { role: "status" });
  const runButton = button("Run", run, { class: "primary", title: "Ctrl+Enter" });
  const cancelButton = button("Cancel", () => session.cancel(), { disabled: true });
  let clearing = new AbortController();
  let started = 0;

  /** @param {HTMLElement} item */
  function add(item) {
    output.append(item);
    if (output.childElementCount > MOST_OUTPUTS) {
      output.children[1].remove();
      output.children[0].replaceWith(empty("Earlier output is left out."));
    }
  }

  const session = new Session({
    value: (line, value) => add(drawValue(line, value, clearing.signal)),
    text: (text, kind) => add(element("pre", { class: kind }, text)),
    failure({ line, column, report }) {
      code.mark(line, column);
      add(
        element(
          "div",
          {},
          problem(report),
          button(`Go to line ${line}`, () => code.goTo(line, column)),
        ),
      );
      output.lastElementChild?.scrollIntoView({ block: "nearest" });
    },
    ended(outcome) {
      patch(status, badge(outcome), runButton.disabled && ` ${duration(performance.now() - started)}`);
      runButton.disabled = false;
      cancelButton.disabled = true;
    },
  });

  function run() {
    if (runButton.disabled) {
      return;
    }
    clearing.abort();
    clearing = new AbortController();
    output.replaceChildren();
    code.clearMark();
    patch(status, badge("running"));
    runButton.disabled = true;
    cancelButton.disabled = false;
    started = performance.now();
    session.run(code.chosenText());
  }

  code.area.addEventListener("input", () => localStorage.setItem(draft, code.area.value));
  code.area.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      run();
    }
  };
  const node = nodeChoice("", (chosen) => session.moveTo(chosen));
  return [
    heading("Editor", status, node, cancelButton, runButton),
    element("div", { class: "editor" }, code.view, output),
  ];
}
