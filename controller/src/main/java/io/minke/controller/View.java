package io.minke.controller;

import io.minke.planner.Surroundings;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeRole;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The state, and what is known only of this moment.
 *
 * @param attached the data and compute nodes, as {@code identities} are
 * @param returning those that are given no work, and are not yet shown as away
 * @param leaders of each Raft group: the attached node that serves it, or an empty name
 * @param entriesBehind of each Raft group that is served, by node
 */
record View(
        ClusterState state,
        List<NodeInfo> attached,
        List<NodeInfo> returning,
        List<NodeIdentity> identities,
        Map<Integer, String> leaders,
        Map<Integer, Map<String, Long>> entriesBehind) {
    Surroundings surroundings() {
        return new Surroundings(
                state.catalogs().keySet(),
                state.tables(),
                state.livePlans(),
                withRole(NodeRole.NODE_ROLE_DATA),
                withRole(NodeRole.NODE_ROLE_COMPUTE),
                leaders,
                state.nextId());
    }

    private List<NodeInfo> withRole(NodeRole role) {
        return attached.stream().filter(node -> node.getRole() == role).toList();
    }

    Optional<NodeIdentity> identityOf(String node) {
        return identities.stream()
                .filter(identity -> identity.getName().equals(node))
                .findFirst();
    }

    String leaderOf(int group) {
        return leaders.getOrDefault(group, "");
    }
}
