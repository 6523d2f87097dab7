import { call } from "../common/api.js";
import { element } from "../common/dom.js";

/**
 * A choice among the compute nodes. With no name the server takes the first that is up, which may change.
 *
 * @param {string} chosen
 * @param {(node: string) => unknown} onChoice
 */
export function nodeChoice(chosen, onChoice) {
  const label = element("label", { hidden: true }, "Node ");
  /** @param {import("../common/types.js").Cluster} cluster */
  function fill({ nodes }) {
    const names = nodes.filter(({ role }) => role === "compute").map(({ name }) => name);
    const options = [...new Set(["", ...names, chosen])]
      .sort()
      .map((value) => element("option", { value, selected: value === chosen }, value || "the first that is up"));
    const menu = element("select", {}, options);
    menu.onchange = () => onChoice(menu.value);
    label.append(menu);
    label.hidden = false;
  }
  // The page says for itself that the cluster is away.
  call("GET", "cluster").then(fill, () => {});
  return label;
}
