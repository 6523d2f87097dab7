import { poll } from "../common/api.js";
import { element } from "../common/dom.js";
import { bytes, count, moment } from "../common/format.js";
import { badge, heading, link, list } from "../common/parts.js";
import { Rates } from "../common/rates.js";

/** @param {import("../common/types.js").Page} page */
export function showGraphs(page) {
  const rates = new Rates();
  /** @param {{millis: number, graphs: import("../common/types.js").GraphSummary[]}} answer */
  const draw = ({ millis, graphs }) => [
    heading("Graphs"),
    list(
      graphs,
      [
        ["Name", (graph) => link("graphs", graph.name)],
        ["State", (graph) => badge(graph.status)],
        [
          "Rows a second",
          (graph) => count(rates.of(`${graph.id} ${graph.epoch}`, millis, graph.figures?.rows)),
          "number",
        ],
        ["Lag, rows", (graph) => count(graph.figures?.lagRows), "number"],
        ["State size", (graph) => bytes(graph.figures?.stateBytes), "number"],
        ["Tasks", (graph) => graph.tasks, "number"],
        ["Submitted", (graph) => moment(graph.createdMillis), "minor"],
        ["Reason", (graph) => element("span", { class: "clipped", title: graph.reason }, graph.reason), "minor"],
      ],
      ["No graphs yet. Submit one from the ", element("a", { href: "#/editor" }, "editor"), "."],
    ),
  ];
  poll(page, "graphs", draw);
}
