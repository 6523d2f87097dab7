// What scripts have shared, subscribed, created and submitted on one compute node.
import { element, patch } from "../common/dom.js";
import { watchQuery } from "../common/live.js";
import { loginNotice } from "../common/login.js";
import { empty, grid, heading, problem, remark, section } from "../common/parts.js";
import { nodeChoice } from "../cluster/node-choice.js";

const ENGINES = `
  engines = table(1:0, \`name\`kind\`status\`rows\`keys\`lateRows\`lastError, [STRING, STRING, STRING, LONG, LONG, LONG, STRING])
  kinds = getStreamEngineStat()
  for (engineKind in kinds.keys()) {
    engines.append!(select name, take(engineKind, size(name)) as kind, status, numRows, numGroups, lateRows, lastErrMsg from kinds[engineKind])
  }
  engines`;

const LISTS = [
  [
    "Shared stream tables",
    "select name, persisted, columns, rowsInMemory, totalRows, memoryUsed from getStreamTables()",
  ],
  [
    "Subscriptions",
    "select topic, queueDepth, processedMsgCount, failedMsgCount, lastErrMsg from getStreamingStat().subWorkers",
  ],
  ["Engines", ENGINES],
  ["Jobs", "select jobId, jobDesc, receivedTime, startTime, endTime, errorMsg from getRecentJobs(100)"],
];

/** @param {import("../common/types.js").Page} page */
export function showClassic({ view, parameters, signal }) {
  const node = parameters.get("node") ?? "";
  const choice = nodeChoice(node, (chosen) => (location.hash = `#/classic?node=${encodeURIComponent(chosen)}`));
  const sections = LISTS.map(([title, query]) => {
    const rows = element("div", {}, empty("Loading…"));
    watchQuery(
      { query, node },
      {
        rows: (value, note) => patch(rows, grid(value, "None."), note !== "" && remark(note)),
        error: (message) => patch(rows, problem(message)),
      },
      signal,
    );
    return section(title, rows);
  });
  view.replaceChildren(loginNotice(signal), heading("Classic objects", choice), ...sections);
}
