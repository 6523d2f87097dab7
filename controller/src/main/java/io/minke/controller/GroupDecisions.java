package io.minke.controller;

import io.grpc.Status;
import io.minke.planner.Surroundings;
import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.GroupReport;
import io.minke.proto.MetadataChange;
import io.minke.proto.NodeIdentity;
import io.minke.proto.NodeRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says who should be in each Raft group of data nodes, and records who leads it. Pure. */
final class GroupDecisions {
    static final int COPIES = 3;
    /** Each costs its members threads and about 20 MB. */
    private static final int MAX_GROUPS = 64;
    /** Within the limit on a Raft member's id. */
    private static final int NAME_IN_ID = 80;

    private GroupDecisions() {}

    /** The groups that must be served for a graph to run. */
    static Set<Integer> neededBy(GraphPlan plan) {
        Set<Integer> groups = new TreeSet<>();
        for (Flow flow : plan.getFlowsList()) {
            if (flow.getInput().hasRaftGroup()) {
                groups.addAll(List.of(flow.getInput().getRaftGroup(), Surroundings.SNAPSHOT_GROUP));
            }
            if (flow.getOutput().hasRaftGroup()) {
                groups.add(flow.getOutput().getRaftGroup());
            }
        }
        return groups;
    }

    /** Creates the groups that do not exist. Empty once all are served. */
    static Optional<Decision> prepare(View view, Set<Integer> groups) {
        List<Integer> missing = groups.stream()
                .filter(group -> !view.state().groups().containsKey(group))
                .toList();
        if (view.state().groups().size() + missing.size() > MAX_GROUPS) {
            throw Refusals.pastLimit(
                    "a cluster holds at most " + MAX_GROUPS + " Raft groups, and each can hold many tables");
        }
        List<MetadataChange> changes = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (int id : missing) {
            GroupRecord group = create(view, id);
            changes.add(put(group));
            if (group.getMembersCount() < COPIES && id != Surroundings.SNAPSHOT_GROUP) {
                warnings.add("the Raft group " + id + " has only " + group.getMembersCount()
                        + (group.getMembersCount() == 1 ? " data node" : " data nodes")
                        + ", so its tables are not highly available. It grows to " + COPIES
                        + " as data nodes join the cluster.");
            }
        }
        return groups.stream()
                .filter(group -> view.leaderOf(group).isEmpty())
                .findFirst()
                .map(group -> new Decision(
                        changes,
                        warnings,
                        "the Raft group " + group
                                + " has no leader, and needs a majority of its data nodes; see minke cluster status"));
    }

    private static GroupRecord create(View view, int id) {
        List<NodeIdentity> nodes = candidates(view, "").toList();
        if (nodes.isEmpty()) {
            nodes = view.identities().stream()
                    .filter(node -> node.getRole() == NodeRole.NODE_ROLE_DATA)
                    .limit(1)
                    .toList();
        }
        if (nodes.isEmpty()) {
            throw Refusals.because("the cluster has no data node to hold a table");
        }
        List<GroupMember> members =
                nodes.stream().limit(COPIES).map(GroupDecisions::memberOf).toList();
        return GroupRecord.newBuilder()
                .setId(id)
                .addAllFounders(members)
                .addAllMembers(members)
                .setSettled(true)
                .build();
    }

    /** The attached data nodes that can have peers, best first. */
    private static Stream<NodeIdentity> candidates(View view, String preferred) {
        return view.identities().stream()
                .filter(node -> node.getRole() == NodeRole.NODE_ROLE_DATA
                        && !node.getRaftAddress().isEmpty())
                .sorted(Comparator.<NodeIdentity, Boolean>comparing(
                                node -> !node.getName().equals(preferred))
                        .thenComparing(node -> view.state().drained().containsKey(node.getName()))
                        .thenComparing(
                                node -> view.state().groupsOf(node.getName()).size()));
    }

    private static GroupMember memberOf(NodeIdentity node) {
        String name =
                node.getName().substring(0, Math.min(NAME_IN_ID, node.getName().length()));
        return GroupMember.newBuilder()
                .setNode(node.getName())
                .setId(Integer.toHexString(node.getStorageId().hashCode()) + "-" + name)
                .setRaftAddress(node.getRaftAddress())
                .build();
    }

    /** {@code reports} gives what a node says of the groups that it serves. */
    static List<MetadataChange> upkeep(View view, Function<String, List<GroupReport>> reports) {
        List<MetadataChange> changes = new ArrayList<>();
        for (GroupRecord group : view.state().groups().values()) {
            GroupRecord next = grown(view, observed(view, group, reports));
            if (!next.equals(group)) {
                changes.add(put(next));
            }
        }
        for (int id : List.of(Surroundings.DEFAULT_GROUP, Surroundings.SNAPSHOT_GROUP)) {
            if (!view.state().groups().containsKey(id) && candidates(view, "").count() >= COPIES) {
                changes.add(put(create(view, id)));
            }
        }
        return changes;
    }

    private static GroupRecord observed(View view, GroupRecord group, Function<String, List<GroupReport>> reports) {
        GroupRecord.Builder seen = group.toBuilder();
        Set<String> wanted =
                group.getMembersList().stream().map(GroupMember::getId).collect(Collectors.toSet());
        for (NodeIdentity node : view.identities()) {
            for (GroupReport report : reports.apply(node.getName())) {
                // A leader that was only paused reports a session that is over.
                if (report.getGroup() == group.getId() && report.getSession() >= seen.getSession()) {
                    seen.setLeader(node.getName())
                            .setSession(report.getSession())
                            .setSettled(wanted.equals(Set.copyOf(report.getMemberIdsList())));
                }
            }
        }
        return seen.build();
    }

    private static GroupRecord grown(View view, GroupRecord group) {
        if (!group.getSettled()
                || group.getMembersCount() >= COPIES
                || view.leaderOf(group.getId()).isEmpty()
                || group.getMembers(0).getRaftAddress().isEmpty()) {
            return group;
        }
        return candidates(view, group.getSuccessor())
                .filter(node -> !has(group, node.getName()))
                .findFirst()
                .map(node -> group.toBuilder()
                        .addMembers(memberOf(node))
                        .setSettled(false)
                        .clearSuccessor()
                        .build())
                .orElse(group);
    }

    static boolean has(GroupRecord group, String node) {
        return group.getMembersList().stream()
                .anyMatch(member -> member.getNode().equals(node));
    }

    /**
     * Takes a node whose directory is lost out of its groups. Raft forgets nothing only while a majority remembers, so
     * this is refused unless the others are one, whatever the change under way comes to.
     */
    static List<MetadataChange> without(ClusterState state, String lost, String successor) {
        List<MetadataChange> changes = new ArrayList<>();
        for (GroupRecord group : state.groupsOf(lost)) {
            boolean isNewest =
                    group.getMembers(group.getMembersCount() - 1).getNode().equals(lost);
            if (group.getMembersCount() < COPIES || !(group.getSettled() || isNewest)) {
                throw (group.getSettled() ? Status.FAILED_PRECONDITION : Status.UNAVAILABLE)
                        .withDescription("without the data directory that " + lost + " had, the Raft group "
                                + group.getId() + " has no majority"
                                + (group.getSettled() ? "" : " until its change of members is complete") + "; start "
                                + lost + " with that directory, or see the runbook in docs/availability.md")
                        .asRuntimeException();
            }
            changes.add(put(group.toBuilder()
                    .clearMembers()
                    .addAllMembers(group.getMembersList().stream()
                            .filter(member -> !member.getNode().equals(lost))
                            .toList())
                    .setSettled(false)
                    .setSuccessor(successor)
                    .build()));
        }
        return changes;
    }

    private static MetadataChange put(GroupRecord group) {
        return MetadataChange.newBuilder().setPutGroup(group).build();
    }
}
