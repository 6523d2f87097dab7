import { poll } from "../common/api.js";
import { element } from "../common/dom.js";
import { ask, field } from "../common/forms.js";
import { button, heading, link, list } from "../common/parts.js";
import { pathOf, store } from "./store.js";

/** @param {import("../common/types.js").Page} page */
export function showDashboards(page) {
  /** @param {{dashboards: import("../common/types.js").Dashboard[]}} answer */
  const draw = ({ dashboards }) => [
    heading("Dashboards", button("Import", importFile), button("New dashboard", create, { class: "primary" })),
    list(
      dashboards,
      [
        ["Name", ({ name }) => link("dashboards", name)],
        ["Saved by", ({ author }) => author],
        ["Revision", ({ revision }) => revision, "number"],
      ],
      "No dashboards yet. Make one, or import a file such as examples/live/capital-flow.json.",
    ),
  ];
  poll(page, "dashboards", draw, 3000);
}

const nameField = () => field("Name", element("input", { name: "name", required: true }), "Letters, digits and _.");

/** @type {(name: string, json: BodyInit) => Promise<void>} */
async function add(name, json) {
  await store(name, 0, json);
  location.hash = `#/${pathOf(name)}`;
}

function create() {
  ask("New dashboard", "Create", [nameField()], (answers) =>
    add(answers("name"), JSON.stringify({ format: 1, title: answers("name") })),
  );
}

function importFile() {
  const file = element("input", { type: "file", accept: ".json", required: true });
  ask("Import a dashboard", "Import", [nameField(), field("File", file)], (answers) =>
    add(answers("name"), file.files?.[0] ?? ""),
  );
}
