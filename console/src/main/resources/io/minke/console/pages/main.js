// Shows the page that the address names.
import { showClassic } from "./catalog/classic.js";
import { showTable } from "./catalog/table.js";
import { showTables } from "./catalog/tables.js";
import { showCluster } from "./cluster/cluster.js";
import { element } from "./common/dom.js";
import { awaitLogin } from "./common/login.js";
import { empty } from "./common/parts.js";
import { showDashboard } from "./dashboards/dashboard.js";
import { showDashboards } from "./dashboards/dashboards.js";
import { showEditor } from "./editor/editor.js";
import { showGraph } from "./graphs/graph.js";
import { showGraphs } from "./graphs/graphs.js";

/** @typedef {(page: import("./common/types.js").Page) => void} Show */

/** @type {Map<string, [Show, Show?]>} For each section: its list, and the page of one thing in it. */
const SECTIONS = new Map([
  ["graphs", [showGraphs, showGraph]],
  ["tables", [showTables, showTable]],
  ["classic", [showClassic]],
  ["cluster", [showCluster]],
  ["editor", [showEditor]],
  ["dashboards", [showDashboards, showDashboard]],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const who = await awaitLogin(main);
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const [, section, encoded, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const name = new URLSearchParams(`name=${encoded}`).get("name") ?? "";
  const show = SECTIONS.get(section || "graphs")?.[name ? 1 : 0];
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.getAttribute("href") === `#/${section || "graphs"}`;
    link.ariaCurrent = current ? "page" : null;
    document.title = current ? `${name || link.textContent} · Minke` : document.title;
  }
  // Each page has its own element, so that a late answer to an earlier one shows nowhere.
  const view = element("div", {}, empty(show ? "Loading…" : "There is no such page."));
  main.replaceChildren(view);
  show?.({ view, name, parameters: new URLSearchParams(query), signal: leaving.signal, who });
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  route();
});
route();
