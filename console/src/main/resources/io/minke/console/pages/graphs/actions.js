import { call } from "../common/api.js";
import { element } from "../common/dom.js";
import { ask } from "../common/forms.js";
import { button } from "../common/parts.js";

/**
 * The buttons for what can be done to a graph as it stands. Each asks first, as the graph may be trading.
 *
 * @param {import("../common/types.js").Graph} whole
 * @param {string} path
 */
export function actionsOf({ graph: { name, status }, badRow }, path) {
  /** @type {(word: string, route: string, effect: string) => HTMLElement} */
  const action = (word, route, effect) =>
    button(word, () =>
      ask(`${word}: ${name}`, word, [element("p", {}, effect)], () => call("POST", `${path}/${route}`)),
    );
  const drop = () =>
    ask(
      `Drop: ${name}`,
      "Drop",
      [
        element("p", {}, "Its engines' state is lost for good."),
        element(
          "label",
          {},
          element("input", { type: "checkbox", name: "tables" }),
          " Drop its tables and their rows too",
        ),
      ],
      (answers) => call("DELETE", `${path}?tables=${answers("tables") !== ""}`),
    );
  const isLive = ["running", "error", "building"].includes(status);
  return [
    badRow && action("Skip the row", `skip?offset=${badRow.offset}`, effectOfSkipping(badRow)),
    status === "failed" && action("Try again", "resubmit", "It goes on from where it was, and skips nothing."),
    status === "destroyed" && action("Submit again", "resubmit", "It starts anew, with no state."),
    status === "stopped" && action("Start", "start", "It goes on from where it was, with its state."),
    isLive && action("Stop", "stop", "It finishes what has been appended, and keeps its place and its state."),
    status === "running" && action("Checkpoint", "checkpoints", "It saves its state now. No result changes."),
    status !== "destroyed" && button("Drop", drop, { class: "danger" }),
  ];
}

/** @param {import("../common/types.js").BadRow} row */
function effectOfSkipping({ table, offset, wholeAppend, inResult }) {
  const place = `offset ${offset} of ${table}`;
  return inResult
    ? `The row at ${place} is kept, and the results that fail in its append are left out for good.`
    : `The ${wholeAppend ? "whole append" : "row"} at ${place} is left out of the results for good.`;
}
