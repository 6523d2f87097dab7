import { call } from "../common/api.js";
import { element } from "../common/dom.js";
import { select } from "../common/forms.js";

/**
 * A choice among the compute nodes. With no name it shows the one that the server takes: the first that is up.
 *
 * @param {string} chosen
 * @param {(node: string) => unknown} onChoice
 */
export function nodeChoice(chosen, onChoice) {
  const label = element("label", { hidden: true }, "Node ");
  /** @param {import("../common/types.js").Cluster} cluster */
  function fill({ nodes }) {
    const names = nodes.filter(({ role }) => role === "compute").map(({ name }) => name);
    const choices = [...new Set([...names, chosen])].filter(Boolean).sort();
    const menu = select(choices, chosen, { onchange: () => onChoice(menu.value) });
    label.append(menu);
    label.hidden = choices.length === 0;
  }
  // The page says for itself that the cluster is away.
  call("GET", "cluster").then(fill, () => {});
  return label;
}
