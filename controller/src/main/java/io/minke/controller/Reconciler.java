package io.minke.controller;

import io.minke.planner.Placement;
import io.minke.proto.GraphFailure;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupRecord;
import io.minke.proto.MetadataChange;
import io.minke.proto.Redeployment;
import io.minke.proto.TableInfo;
import io.minke.proto.TaskPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Compares what should be running with what the nodes report, and says what to change. All that it remembers is how
 * long to wait between tries, so a new leader simply carries on.
 */
final class Reconciler {
    private static final long FIRST_DELAY_MILLIS = 250;
    private static final long LONGEST_DELAY_MILLIS = 10_000;
    private static final long FORGIVEN_AFTER_MILLIS = 30_000;

    /** Keeps the changes of one pass within one entry of the log. */
    private static final int MAX_CHANGES = 100;

    private record Try(long atMillis, long delayMillis) {}

    private final Map<Long, Try> tries = new HashMap<>();

    /** Spares each tick a check of every graph's rights. */
    private long rightsHeldAtEntries = -1;

    /** Every attached node has applied this state. */
    List<MetadataChange> changes(ClusterState state, Members members, long nowMillis) {
        tries.values().removeIf(last -> nowMillis - last.atMillis > FORGIVEN_AFTER_MILLIS);
        View view = members.view(state);
        List<MetadataChange> changes = new ArrayList<>(GroupDecisions.upkeep(view, members::groupsServedBy));
        if (state.entries() != rightsHeldAtEntries) {
            List<MetadataChange> lapses = Ownership.lapses(state, MAX_CHANGES);
            rightsHeldAtEntries = lapses.isEmpty() ? state.entries() : -1;
            changes.addAll(lapses);
        }
        if (!changes.isEmpty()) {
            return changes;
        }
        for (GraphRecord graph : state.liveGraphs()) {
            GraphStatus status = graph.getStatus();
            if (changes.size() == MAX_CHANGES) {
                break;
            } else if (status == GraphStatus.GRAPH_STATUS_BUILDING || status == GraphStatus.GRAPH_STATUS_RUNNING) {
                watch(graph, members, nowMillis).or(() -> move(graph, view)).ifPresent(changes::add);
            } else if (status == GraphStatus.GRAPH_STATUS_ERROR && isDue(graph, members, nowMillis)) {
                GraphDecisions.redeploy(view, graph).map(Reconciler::change).ifPresent(changes::add);
            }
        }
        return changes;
    }

    /** Notes the deployments that are about to be tried. */
    void proposing(List<MetadataChange> changes, ClusterState state, long nowMillis) {
        for (MetadataChange change : changes) {
            if (change.hasRedeploy()) {
                tries.merge(
                        state.graph(change.getRedeploy().getGraph()).getPlan().getId(),
                        new Try(nowMillis, FIRST_DELAY_MILLIS),
                        (last, first) -> new Try(nowMillis, Math.min(LONGEST_DELAY_MILLIS, 2 * last.delayMillis)));
            }
        }
    }

    private static Optional<MetadataChange> watch(GraphRecord graph, Members members, long nowMillis) {
        Optional<GraphFailure> failure = members.failureOf(graph);
        if (failure.isPresent()) {
            GraphStatus status =
                    failure.get().getRecoverable() ? GraphStatus.GRAPH_STATUS_ERROR : GraphStatus.GRAPH_STATUS_FAILED;
            MetadataChange.Builder change =
                    GraphDecisions.status(graph, status, failure.get().getReason()).toBuilder();
            if (failure.get().hasBadRow()) {
                change.getChangeStatusBuilder().setBadRow(failure.get().getBadRow());
            }
            return Optional.of(change.build());
        }
        Set<String> nodes = ClusterState.nodesOf(graph.getPlan());
        for (String node : nodes) {
            if (members.isLost(node, nowMillis)) {
                return Optional.of(
                        GraphDecisions.status(graph, GraphStatus.GRAPH_STATUS_ERROR, "the node " + node + " is away"));
            }
        }
        boolean built = graph.getStatus() == GraphStatus.GRAPH_STATUS_BUILDING
                && nodes.stream().allMatch(members::isAttached);
        return built
                ? Optional.of(GraphDecisions.status(graph, GraphStatus.GRAPH_STATUS_RUNNING, ""))
                : Optional.empty();
    }

    /** Moves a graph whose tasks are no longer beside the leaders of their tables, or can leave a drained node. */
    private static Optional<MetadataChange> move(GraphRecord graph, View view) {
        List<TaskPlan> tasks = graph.getPlan().getTasksList();
        for (TaskPlan task : tasks) {
            Optional<GroupRecord> group = Placement.tableOf(task)
                    .filter(TableInfo::hasRaftGroup)
                    .map(table -> view.state().groups().get(table.getRaftGroup()));
            if (group.isPresent() && !group.get().getLeader().equals(task.getNode())) {
                return Optional.of(GraphDecisions.status(
                        graph,
                        GraphStatus.GRAPH_STATUS_ERROR,
                        "the Raft group " + group.get().getId() + " has a new leader"));
            }
        }
        Set<String> drained = view.state().drained().keySet();
        long stranded =
                tasks.stream().filter(task -> drained.contains(task.getNode())).count();
        return stranded == 0
                ? Optional.empty()
                : GraphDecisions.redeploy(view, graph)
                        .filter(next -> next.getTaskNodesList().stream()
                                        .filter(drained::contains)
                                        .count()
                                < stranded)
                        .map(Reconciler::change);
    }

    private static MetadataChange change(Redeployment.Builder redeployment) {
        return MetadataChange.newBuilder().setRedeploy(redeployment).build();
    }

    /** A node that may be just about to attach is waited for, or a restart would put everything on the first one up. */
    private boolean isDue(GraphRecord graph, Members members, long nowMillis) {
        Try last = tries.get(graph.getPlan().getId());
        return (last == null || nowMillis >= last.atMillis + last.delayMillis)
                && ClusterState.nodesOf(graph.getPlan()).stream()
                        .allMatch(node -> !members.isExpected(node, nowMillis));
    }
}
