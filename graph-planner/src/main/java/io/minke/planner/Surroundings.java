package io.minke.planner;

import io.minke.proto.GraphPlan;
import io.minke.proto.NodeInfo;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the cluster holds when a graph is planned.
 *
 * @param catalogs their {@link QualifiedName#key keys}
 * @param tables by the keys of their names
 * @param dataNodes those that are attached, as are the compute nodes
 * @param leaders of each Raft group: the attached node that serves it, or an empty name
 * @param nextId the first number that no table or graph has had
 */
public record Surroundings(
        Set<String> catalogs,
        Map<String, TableInfo> tables,
        List<GraphPlan> liveGraphs,
        List<NodeInfo> dataNodes,
        List<NodeInfo> computeNodes,
        Map<Integer, String> leaders,
        long nextId) {
    /** The group of the tables that name none. It exists once the cluster has had three data nodes. */
    public static final int DEFAULT_GROUP = 0;

    public static final int SNAPSHOT_GROUP = 1;

    /** Empty for a replicated table whose group has no leader, or does not exist yet. */
    public String nodeOf(TableInfo table) {
        return table.hasRaftGroup() ? leaders.getOrDefault(table.getRaftGroup(), "") : table.getNode();
    }

    public boolean isServed(TableInfo table) {
        return dataNodes.stream().anyMatch(node -> node.getName().equals(nodeOf(table)));
    }
}
