import { poll } from "../common/api.js";
import { element } from "../common/dom.js";
import { count, moment, percent } from "../common/format.js";
import { badge, heading, list, section } from "../common/parts.js";

/**
 * @typedef {import("../common/types.js").ClusterNode} ClusterNode
 * @typedef {import("../common/types.js").Group} Group
 */

const PURPOSES = ["tables", "engine state"];

/** @param {import("../common/types.js").Page} page */
export function showCluster(page) {
  /** @type {Map<string, ClusterNode>} The controller forgets a compute node that has gone, but a watcher should see it. */
  const seen = new Map();
  /** @param {import("../common/types.js").Cluster} cluster */
  function draw({ nodes, groups }) {
    seen.forEach((node) => (node.status = "away"));
    nodes.forEach((node) => seen.set(`${node.role} ${node.name}`, node));
    return [
      heading("Cluster"),
      section("Nodes", drawNodes([...seen.values()])),
      section("Raft groups", drawGroups(groups)),
    ];
  }
  poll(page, "cluster", draw);
}

/** @type {(node: ClusterNode) => boolean} */
const reports = ({ role, status }) => role !== "controller" && status !== "away";

/** @type {(share: number) => HTMLElement} */
const load = (share) => element("span", {}, element("meter", { value: share, high: 0.85, optimum: 0 }), percent(share));

/** @param {ClusterNode[]} nodes */
const drawNodes = (nodes) =>
  list(nodes, [
    ["Name", (node) => node.name],
    ["Role", (node) => node.role + (node.computeGroup && ` (${node.computeGroup})`)],
    ["State", (node) => badge(node.status)],
    ["Address", (node) => node.address],
    ["CPU", (node) => reports(node) && load(node.cpu)],
    ["Heap", (node) => reports(node) && load(node.memory)],
    ["Tasks", (node) => reports(node) && node.tasks, "number"],
    ["Started", (node) => reports(node) && moment(node.startedMillis), "minor"],
  ]);

/** @param {Group[]} groups */
const drawGroups = (groups) =>
  list(
    groups.flatMap((group) => group.members.map((member) => ({ ...group, member }))),
    [
      ["Group", ({ id }) => `${id}: ${PURPOSES[id] ?? "tables"}`],
      ["Member", ({ member }) => member],
      ["Role", ({ member, leader }) => badge(!leader ? "no leader" : member === leader ? "leader" : "follower")],
      ["Entries behind", ({ member, entriesBehind }) => count(entriesBehind[member]), "number"],
      ["Remark", ({ changing }) => changing && "Its members are changing.", "prose"],
    ],
    "None. Tables are replicated once a cluster has three data nodes.",
  );
