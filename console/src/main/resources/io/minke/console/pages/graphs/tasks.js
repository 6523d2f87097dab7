// Draws a graph's tasks, with their figures.
import { element, shape } from "../common/dom.js";
import { brief, bytes, count, duration, lastName, percent } from "../common/format.js";
import { problem } from "../common/parts.js";
import { edgesOf, layOut, routeOf } from "./layout.js";

/**
 * @typedef {import("../common/types.js").Graph} Graph
 * @typedef {import("../common/types.js").Task} Task
 * @typedef {import("../common/rates.js").Rates} Rates
 */

const LINE_HEIGHT = 17;
const FIGURES_HEIGHT = 72;
const BRIEF_HEIGHT = 38;
const MOST_IN_FULL = 10;
/** The picture shrinks this far to fit, and then scrolls. */
const LEAST_SCALE = 0.65;
/** A task is marked once it waits for, or works, this share of the time. */
const STRAINED = 0.5;

const LEGEND =
  "Latency is a task's time for one batch. Lag is in rows of its region's input." +
  " Blocked is back-pressure: the share of the time that it waits for room downstream." +
  " A dashed line goes through a table.";

/** @type {(whole: Graph, rates: Rates) => HTMLElement[]} */
export function drawTasks(whole, rates) {
  // In a large graph, only the first of a node's branches spells out its steps.
  const steps = whole.tasks.map((task, number) =>
    whole.tasks.length > MOST_IN_FULL && whole.tasks.slice(0, number).some((other) => isSibling(task, other))
      ? []
      : stepsOf(task, whole),
  );
  const edges = edgesOf(whole.tasks);
  const heights = steps.map((lines) => (lines.length ? FIGURES_HEIGHT + LINE_HEIGHT * lines.length : BRIEF_HEIGHT));
  const { width, height, boxes, nodes } = layOut(whole.tasks, edges, heights);
  const picture = shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Tasks by node" },
    nodes.map(({ name, box }) =>
      shape("g", { class: "node" }, shape("rect", { ...box, rx: 8 }), shape("text", { x: 14, y: box.y + 19 }, name)),
    ),
    edges.map(({ from, to, byTable }) =>
      shape("path", { d: routeOf(boxes[from], boxes[to]), class: byTable && "by-table" }),
    ),
    boxes.map((box, number) => shape("foreignObject", box, drawTask(whole, number, steps[number], rates))),
  );
  picture.style.minWidth = `${width * LEAST_SCALE}px`;
  const warnings = new Set(whole.tasks.flatMap((task) => task.figures?.warnings ?? []));
  return [
    element("div", { class: "tasks", tabindex: 0 }, picture),
    element("p", { class: "remark" }, LEGEND),
    ...[...warnings].map(problem),
  ];
}

/** @type {(task: Task, other: Task) => boolean} */
const isSibling = (task, other) =>
  task.node === other.node && task.operators.length > 0 && `${task.operators}` === `${other.operators}`;

/** @type {(task: Task, whole: Graph) => string[]} */
function stepsOf({ reads, operators, writes }, whole) {
  const lines = [
    ...(reads ? [`reads ${lastName(reads)}`] : []),
    ...operators.map((number) => `${number} ${whole.operators[number].kind}`),
    ...writes.map((table) => `writes ${lastName(table)}`),
  ];
  return lines.length ? lines : ["merges and passes on"];
}

/** @type {(whole: Graph, number: number, steps: string[], rates: Rates) => HTMLElement} */
function drawTask({ graph, millis, tasks }, number, steps, rates) {
  const { figures, node } = tasks[number];
  /** @type {(total: "rows" | "fragments" | "busyNanos" | "blockedNanos") => number} */
  const rate = (total) => rates.of(`${graph.id} ${graph.epoch} ${number} ${total}`, millis, figures?.[total]) ?? NaN;
  const [busy, blocked] = [rate("busyNanos") / 1e9, rate("blockedNanos") / 1e9];
  const strain =
    !figures || graph.status !== "running"
      ? "unknown"
      : blocked > STRAINED
        ? "blocked"
        : busy > STRAINED
          ? "busy"
          : "calm";
  const shown = [
    ["lag", brief(figures?.lagRows)],
    ["latency", duration((1000 * busy) / rate("fragments"))],
    ["state", bytes(figures?.stateBytes)],
    ["late", brief(figures?.lateRows)],
    ["busy", percent(busy)],
    ["blocked", percent(blocked)],
  ];
  return element(
    "div",
    {
      class: steps.length ? "task" : "task brief",
      "data-strain": strain,
      "data-node": node,
      title: `${count(figures?.rows)} rows, ${count(figures?.keys)} keys`,
    },
    element(
      "h3",
      {},
      `Task ${number}`,
      element("span", {}, figures ? `${brief(rate("rows"))} rows/s` : "not reporting"),
    ),
    steps.map((step) => element("p", {}, step)),
    element(
      "ul",
      {},
      ...shown.map(([name, value]) => element("li", { title: name }, element("small", {}, name), " ", value)),
    ),
  );
}
