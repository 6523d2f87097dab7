// Places a graph's tasks: a row for each node, and a column for each hop from the graph's sources.

/**
 * @typedef {import("../common/types.js").Task} Task
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{from: number, to: number, byTable: boolean}} Edge
 */

const TASK_WIDTH = 300;
const COLUMN_GAP = 56;
const GAP = 10;
const MARGIN = 14;
const NAME_HEIGHT = 28;

/** @type {(tasks: Task[]) => Edge[]} */
export const edgesOf = (tasks) =>
  tasks.flatMap((task, from) =>
    tasks
      .map((other, to) => ({ from, to, byTable: task.writes.includes(other.reads) }))
      .filter(({ to, byTable }) => byTable || task.sendsTo.includes(to)),
  );

/**
 * @param {Task[]} tasks
 * @param {Edge[]} edges They form no cycle.
 * @param {number[]} heights
 */
export function layOut(tasks, edges, heights) {
  /** @type {number[]} */
  const hops = [];
  /** @type {(task: number) => number} */
  const hopsTo = (task) =>
    (hops[task] ??= Math.max(0, ...edges.filter(({ to }) => to === task).map(({ from }) => hopsTo(from) + 1)));
  const columnCount = 1 + Math.max(...tasks.map((_, task) => hopsTo(task)));
  const width = 2 * MARGIN + columnCount * (TASK_WIDTH + COLUMN_GAP) - COLUMN_GAP;
  /** @type {Box[]} */
  const boxes = [];
  let top = 0;
  const nodes = [...new Set(tasks.map((task) => task.node))].map((name) => {
    const bottoms = Array.from({ length: columnCount }, () => top + NAME_HEIGHT);
    tasks.forEach(({ node }, task) => {
      if (node === name) {
        const x = MARGIN + hops[task] * (TASK_WIDTH + COLUMN_GAP);
        boxes[task] = { x, y: bottoms[hops[task]], width: TASK_WIDTH, height: heights[task] };
        bottoms[hops[task]] += heights[task] + GAP;
      }
    });
    const box = { x: 0, y: top, width, height: Math.max(...bottoms) + MARGIN - GAP - top };
    top += box.height + GAP;
    return { name, box };
  });
  return { width, height: top - GAP, boxes, nodes };
}

/** @type {(from: Box, to: Box) => string} An SVG path. One that passes a column runs above its tasks. */
export function routeOf(from, to) {
  const [x, y, endY] = [from.x + from.width, from.y + from.height / 2, to.y + to.height / 2];
  /** @type {(start: number, startY: number, finishY: number) => string} */
  const bend = (start, startY, finishY) =>
    `C${start + COLUMN_GAP / 2},${startY} ${start + COLUMN_GAP / 2},${finishY} ${start + COLUMN_GAP},${finishY}`;
  const above = from.y - GAP / 2;
  return to.x - x === COLUMN_GAP
    ? `M${x},${y} ${bend(x, y, endY)}`
    : `M${x},${y} ${bend(x, y, above)} H${to.x - COLUMN_GAP} ${bend(to.x - COLUMN_GAP, above, endY)}`;
}
