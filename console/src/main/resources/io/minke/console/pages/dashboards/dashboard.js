import { call, poll } from "../common/api.js";
import { download, element } from "../common/dom.js";
import { ask } from "../common/forms.js";
import { button, empty, heading } from "../common/parts.js";
import { editJson, editPanel, editVariable } from "./editing.js";
import { drawPanel } from "./panel.js";
import { pathOf, store } from "./store.js";
import { drawVariables } from "./variables.js";

/**
 * @typedef {import("../common/types.js").Dashboard} Dashboard
 * @typedef {import("../common/types.js").Definition} Definition
 */

/** @param {import("../common/types.js").Page} page */
export function showDashboard(page) {
  const view = element("div", { "data-kept": true });
  /** @type {Dashboard | null} */
  let shown = null;
  let replacing = new AbortController();
  let isEditing = false;

  /** @param {Dashboard} dashboard */
  function show(dashboard) {
    replacing.abort();
    replacing = new AbortController();
    shown = dashboard;
    if (!mayRun(dashboard, page.who)) {
      view.replaceChildren(...askToRun(dashboard, () => show(dashboard)));
      return;
    }
    const { name, revision, definition } = dashboard;
    /** @param {Definition | string} next */
    const save = async (next) =>
      show(await store(name, revision, typeof next === "string" ? next : JSON.stringify(next)));
    const toggle = button(isEditing ? "Done" : "Edit", () => {
      isEditing = !isEditing;
      toggle.textContent = isEditing ? "Done" : "Edit";
      view.classList.toggle("editing", isEditing);
    });
    const signal = AbortSignal.any([page.signal, replacing.signal]);
    const panels = element("div", { class: "panels" });
    const variables = drawVariables(definition.variables ?? [], signal, (values, until) => {
      const drawn = (definition.panels ?? []).map((panel, index) =>
        drawPanel(
          panel,
          values,
          until,
          button("Change", () => editPanel(definition, index, save), { class: "edit" }),
        ),
      );
      panels.replaceChildren(...(drawn.length ? drawn : [empty("No panels yet. Choose Edit, and then Add a panel.")]));
    });
    const exportFile = () => download(`${name}.json`, "application/json", [JSON.stringify(definition, null, 2), "\n"]);
    const actions = [...editingButtons(dashboard, save), button("Export", exportFile), toggle];
    view.replaceChildren(heading(definition.title, variables, actions), panels);
  }

  /** @param {Dashboard} dashboard Another user's save shows by itself. */
  function draw(dashboard) {
    if (JSON.stringify(dashboard) !== JSON.stringify(shown)) {
      show(dashboard);
    }
    return view;
  }
  poll(page, pathOf(page.name), draw, 5000);
}

/** @type {(dashboard: Dashboard, save: (next: Definition | string) => Promise<void>) => HTMLElement[]} */
function editingButtons({ name, definition }, save) {
  const drop = () =>
    ask(`Delete: ${name}`, "Delete", [element("p", {}, "Export it first if you may want it again.")], async () => {
      await call("DELETE", pathOf(name));
      location.hash = "#/dashboards";
    });
  return [
    button("Add a panel", () => editPanel(definition, definition.panels?.length ?? 0, save), { class: "edit" }),
    button("Add a variable", () => editVariable(definition, save), { class: "edit" }),
    button("Edit as JSON", () => editJson(definition, save), { class: "edit" }),
    button("Delete", drop, { class: "edit danger" }),
  ];
}

/** @type {(dashboard: Dashboard) => string[]} */
const scriptsOf = ({ definition: { variables = [], panels = [] } }) =>
  [...variables, ...panels].flatMap(({ query }) => query ?? []);

/** @type {(dashboard: Dashboard) => string} */
const consentTo = (dashboard) => JSON.stringify(scriptsOf(dashboard));

/** @type {(dashboard: Dashboard, who: import("../common/types.js").Who) => boolean} Scripts run with the viewer's rights. */
const mayRun = (dashboard, who) =>
  [who.user, "admin"].includes(dashboard.author) ||
  scriptsOf(dashboard).length === 0 ||
  localStorage.getItem(`minke-consent ${dashboard.name}`) === consentTo(dashboard);

/** @type {(dashboard: Dashboard, proceed: () => void) => HTMLElement[]} */
function askToRun(dashboard, proceed) {
  function agree() {
    localStorage.setItem(`minke-consent ${dashboard.name}`, consentTo(dashboard));
    proceed();
  }
  return [
    heading(dashboard.definition.title, button("Run them", agree, { class: "primary" })),
    element(
      "p",
      {},
      `This dashboard has scripts that ${dashboard.author || "someone"} saved. They would run with your rights.`,
    ),
    ...scriptsOf(dashboard).map((script) => element("pre", { class: "warning" }, script)),
  ];
}
