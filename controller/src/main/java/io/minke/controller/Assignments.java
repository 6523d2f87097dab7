package io.minke.controller;

import io.minke.proto.AccessPolicy;
import io.minke.proto.Assignment;
import io.minke.proto.GraphRecord;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import java.util.List;

/** What each node is told of one state: all that should exist there. Pure. */
final class Assignments {
    private final ClusterState state;
    private final long version;
    private final List<NodeIdentity> attached;
    private final AccessPolicy access;

    Assignments(ClusterState state, long version, List<NodeIdentity> attached) {
        this.state = state;
        this.version = version;
        this.attached = attached;
        this.access = state.policyForNodes();
    }

    Assignment of(NodeIdentity identity) {
        String node = identity.getName();
        boolean holdsTables = identity.getRole() == NodeRole.NODE_ROLE_DATA;
        Assignment.Builder assignment = Assignment.newBuilder()
                .setVersion(version)
                .addAllNodes(attached)
                .setAccess(access)
                .setClusterId(state.clusterId())
                .setNextId(state.nextId())
                .addAllGroups(state.groups().values())
                .addAllDrained(state.drained().keySet())
                .setLogEntries(state.entries());

        state.tables().values().stream()
                .filter(table ->
                        table.hasRaftGroup() ? holdsTables : table.getNode().equals(node))
                .forEach(assignment::addTables);
        for (GraphRecord graph : state.liveGraphs()) {
            assignment.addLiveGraphs(graph.getPlan().getId());
            if (ClusterState.nodesOf(graph.getPlan()).contains(node)
                    || (holdsTables && !GroupDecisions.neededBy(graph.getPlan()).isEmpty())) {
                assignment.addGraphs(graph.toBuilder().clearSpec().clearEvents());
            }
        }
        return assignment.build();
    }
}
