import { poll } from "../common/api.js";
import { element } from "../common/dom.js";
import { bytes, count, duration, moment } from "../common/format.js";
import { badge, empty, facts, heading, link, list, problem, schema, section } from "../common/parts.js";
import { Rates } from "../common/rates.js";
import { actionsOf } from "./actions.js";
import { drawTasks } from "./tasks.js";

/** @typedef {import("../common/types.js").Graph} Graph */

/** @param {import("../common/types.js").Page} page */
export function showGraph(page) {
  const path = `graphs/${encodeURIComponent(page.name)}`;
  const rates = new Rates();
  const checkpoints = element("section", { "data-kept": true });
  let asked = false;
  poll(page, path, (/** @type {Graph} */ whole) => {
    const { graph, millis, tasks } = whole;
    if (!asked) {
      asked = true;
      poll({ view: checkpoints, signal: page.signal }, `${path}/checkpoints`, drawCheckpoints, 3000);
    }
    return [
      heading([graph.name, " ", badge(graph.status)], actionsOf(whole, path)),
      element("div", {}, graph.reason && graph.status !== "running" && problem(graph.reason)),
      facts([
        ["Rows a second", count(rates.of(`${graph.id} ${graph.epoch}`, millis, graph.figures?.rows))],
        ["Rows since deployed", count(graph.figures?.rows)],
        ["Lag, rows", count(graph.figures?.lagRows)],
        ["State size", bytes(graph.figures?.stateBytes)],
        ["Late rows", count(graph.figures?.lateRows)],
        ["Restarts", count(graph.epoch - 1)],
      ]),
      section("Tasks", tasks.length ? drawTasks(whole, rates) : empty("A dropped graph has no tasks.")),
      section("Operators", element("div", { class: "operators" }, whole.operators.map(drawOperator))),
      checkpoints,
      section("Restarts and changes of state", drawEvents(whole)),
    ];
  });
}

/** @type {(script: string) => string} Without the marks of where each piece came from, and the brackets around those. */
const asWritten = (script) =>
  script
    .replace(/\(\n\/\/#line .*\n(<[^]*?>)\n\)(, )?/g, (_, code, comma) => code + (comma ? ",\n " : ""))
    .replace(/^\/\/#line .*\n/gm, "");

/** @type {(operator: import("../common/types.js").Operator, number: number) => HTMLElement} */
function drawOperator({ kind, name, inputs, columns, arguments: given }, number) {
  const target = kind === "source" || kind === "sink" ? link("tables", name) : name;
  const origin = inputs.length > 0 && element("small", {}, ` after ${inputs.join(" and ")}`);
  return element(
    "details",
    {},
    element("summary", {}, `${number} `, element("b", {}, kind), " ", target, origin),
    element(
      "dl",
      {},
      Object.entries(given).map(([argument, script]) => [
        element("dt", {}, argument),
        element("dd", {}, element("pre", {}, asWritten(script))),
      ]),
      element("dt", {}, "output"),
      element("dd", {}, schema(columns)),
    ),
  );
}

/** @param {{checkpoints: import("../common/types.js").Checkpoint[]}} answer */
const drawCheckpoints = ({ checkpoints }) => [
  element("h2", {}, "Checkpoints"),
  list(
    checkpoints.sort((first, second) => second.createdMillis - first.createdMillis),
    [
      ["Begun", (one) => moment(one.createdMillis)],
      ["State", (one) => badge(one.status)],
      ["Region", (one) => one.region, "number"],
      ["Input offset", (one) => count(one.offset), "number"],
      ["Size", (one) => bytes(one.bytes), "number"],
      ["Took", (one) => duration(one.finishedMillis ? one.finishedMillis - one.createdMillis : null), "number"],
      ["Reason", (one) => one.reason, "prose"],
    ],
    "None yet.",
  ),
];

/** @param {Graph} whole */
const drawEvents = ({ events }) =>
  list([...events].reverse(), [
    ["Time", (event) => moment(event.millis)],
    ["State", (event) => badge(event.status)],
    ["Deployment", (event) => event.epoch, "number"],
    ["Cause", (event) => event.reason, "prose"],
  ]);
