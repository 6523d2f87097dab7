import { element, patch } from "../common/dom.js";
import { cellText } from "../common/format.js";
import { watchQuery } from "../common/live.js";
import { remember } from "../common/parts.js";

const CHOICES_EVERY_SECONDS = 60;

/**
 * A control for each variable. Their values are kept in the address.
 *
 * @param {import("../common/types.js").Variable[]} variables
 * @param {AbortSignal} signal
 * @param {(values: Record<string, string>, until: AbortSignal) => void} onValues Called at once, and after each change.
 */
export function drawVariables(variables, signal, onValues) {
  const parameters = new URLSearchParams(location.hash.split("?")[1]);
  const values = Object.fromEntries(
    variables.map((one) => [one.name, parameters.get(one.name) ?? one.default ?? one.values?.[0] ?? ""]),
  );
  let changing = new AbortController();
  function announce() {
    changing.abort();
    changing = new AbortController();
    onValues({ ...values }, AbortSignal.any([signal, changing.signal]));
  }
  /** @type {(name: string, value: string) => void} */
  function choose(name, value) {
    values[name] = value;
    remember(name, value);
    announce();
  }
  announce();

  return variables.map(({ name, values: listed, query }) => {
    const control = listed || query ? element("select") : element("input", { value: values[name], size: 12 });
    const trouble = element("small", { class: "danger" });
    control.onchange = () => choose(name, control.value);
    /** @param {string[]} choices */
    function offer(choices) {
      if (!values[name] && choices[0]) {
        choose(name, choices[0]);
      }
      const all = [...new Set([...choices, values[name]])];
      patch(control, ...all.map((value) => element("option", { value }, value)));
      control.value = values[name];
      trouble.textContent = "";
    }
    if (listed || query) {
      offer(listed ?? []);
    }
    if (query) {
      watchQuery(
        { query, every: CHOICES_EVERY_SECONDS },
        {
          rows: ({ rows }) => offer(rows.map((row) => cellText(row[0]))),
          error: (message) => Object.assign(trouble, { textContent: " Its query fails.", title: message }),
        },
        signal,
      );
    }
    return element("label", {}, `${name} `, control, trouble);
  });
}
