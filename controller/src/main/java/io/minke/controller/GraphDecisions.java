package io.minke.controller;

import io.grpc.StatusRuntimeException;
import io.minke.planner.GraphPlanner;
import io.minke.planner.Placement;
import io.minke.planner.QualifiedName;
import io.minke.planner.Surroundings;
import io.minke.proto.CheckpointConfigRequest;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphSpec;
import io.minke.proto.GraphStatus;
import io.minke.proto.MetadataChange;
import io.minke.proto.Redeployment;
import io.minke.proto.SkipRequest;
import io.minke.proto.StatusChange;
import io.minke.proto.TableInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns a request about a graph into the changes that carry it out, or refuses it. Pure. */
final class GraphDecisions {
    /** A graph must fit one entry of the log, and all live ones one assignment. */
    private static final int MAX_GRAPH_BYTES = 3 << 20;

    private static final long MAX_LIVE_BYTES = 48 << 20;

    private GraphDecisions() {}

    static Decision submit(View view, GraphSpec spec, long nowMillis) {
        ClusterState state = view.state();
        GraphRecord namesake = state.graphs().get(QualifiedName.key(spec.getName()));
        if (namesake != null && ClusterState.isLive(namesake)) {
            throw Refusals.taken("the graph " + spec.getName()
                    + " exists already; drop it with dropStreamGraph, or use another name");
        }
        requireFreeEngineNames(state, spec);
        Resets.check(spec);
        GraphPlanner.Planned planned = GraphPlanner.plan(spec, view.surroundings());
        Refusals.requireRoom(
                state.graphs().size() + (namesake == null ? 1 : 0),
                "graphs, counting dropped ones until their catalog goes");
        Refusals.requireRoom(state.tables().size() + planned.newTables().size(), "stream tables");
        List<MetadataChange> changes = new ArrayList<>();
        planned.newTables()
                .forEach(table -> changes.add(
                        MetadataChange.newBuilder().setCreateTable(table).build()));
        GraphRecord.Builder graph = GraphRecord.newBuilder()
                .setPlan(planned.plan())
                .setSpec(spec)
                .setCheckpoints(CheckpointConfigs.changed(CheckpointConfigs.DEFAULT, spec.getCheckpoints()))
                .setEpoch(1)
                .setStatus(GraphStatus.GRAPH_STATUS_BUILDING)
                .setCreatedMillis(nowMillis);
        changes.add(MetadataChange.newBuilder().setCreateGraph(graph).build());
        requireSmallEnough(
                state,
                changes.stream().mapToLong(MetadataChange::getSerializedSize).sum());
        Set<Integer> groups = GroupDecisions.neededBy(planned.plan());
        planned.newTables().stream().filter(TableInfo::hasRaftGroup).forEach(table -> groups.add(table.getRaftGroup()));
        return GroupDecisions.prepare(view, groups).orElse(new Decision(changes, planned.warnings(), ""));
    }

    private static void requireFreeEngineNames(ClusterState state, GraphSpec spec) {
        Set<String> taken = new HashSet<>();
        state.liveGraphs()
                .forEach(graph -> engineNames(graph.getSpec()).forEach(name -> taken.add(QualifiedName.key(name))));
        for (String name : engineNames(spec)) {
            state.catalog(
                    QualifiedName.parse(name, QualifiedName.Kind.ENGINE, null).catalog());
            if (!taken.add(QualifiedName.key(name))) {
                throw Refusals.taken("another engine is named " + name);
            }
        }
    }

    private static List<String> engineNames(GraphSpec spec) {
        return spec.getOperatorsList().stream()
                .map(operator -> operator.getEngine().getName())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static void requireSmallEnough(ClusterState state, long bytes) {
        if (bytes > MAX_GRAPH_BYTES
                || bytes
                                + state.livePlans().stream()
                                        .mapToLong(GraphPlan::getSerializedSize)
                                        .sum()
                        > MAX_LIVE_BYTES) {
            throw Refusals.pastLimit("the graph's plan takes " + (bytes >> 10)
                    + " KB, counting its code once for each branch; one may take " + (MAX_GRAPH_BYTES >> 20)
                    + " MB, and all live ones " + (MAX_LIVE_BYTES >> 20) + " MB");
        }
    }

    static List<MetadataChange> stop(ClusterState state, String name) {
        GraphRecord graph = state.graph(name);
        if (!ClusterState.isLive(graph) || graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED) {
            throw wrongStatus(graph, "stopped");
        }
        return graph.getStatus() == GraphStatus.GRAPH_STATUS_STOPPED
                ? List.of()
                : List.of(status(graph, GraphStatus.GRAPH_STATUS_STOPPED, ""));
    }

    static Decision start(View view, String name) {
        GraphRecord graph = view.state().graph(name);
        if (!ClusterState.isLive(graph) || graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED) {
            throw wrongStatus(graph, "started; use resubmitStreamGraph");
        }
        return graph.getStatus() == GraphStatus.GRAPH_STATUS_STOPPED
                ? redeployNow(view, graph, UnaryOperator.identity())
                : Decision.of(List.of());
    }

    static Decision resubmit(View view, String name, long nowMillis) {
        GraphRecord graph = view.state().graph(name);
        if (graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED) {
            return redeployNow(view, graph, UnaryOperator.identity());
        }
        if (ClusterState.isLive(graph)) {
            throw wrongStatus(graph, "resubmitted");
        }
        return submit(view, graph.getSpec(), nowMillis);
    }

    static Decision skip(View view, SkipRequest request) {
        GraphRecord graph = view.state().graph(request.getGraph());
        String name = graph.getPlan().getName();
        if (graph.hasSkip()
                && graph.getSkip().getOffset() == request.getOffset()
                && (!graph.hasBadRow() || graph.getBadRow().getOffset() != request.getOffset())) {
            // The reply to an earlier try was lost.
            return Decision.of(List.of());
        }
        if (!graph.hasBadRow()) {
            throw Refusals.because("the graph " + name + " has not failed on a row, so there is none to skip");
        }
        if (graph.getBadRow().getOffset() != request.getOffset()) {
            throw Refusals.because("the graph " + name + " has failed at offset "
                    + graph.getBadRow().getOffset() + ", and not at " + request.getOffset());
        }
        return redeployNow(view, graph, redeployment -> redeployment.setSkip(graph.getBadRow()));
    }

    static List<MetadataChange> configureCheckpoints(ClusterState state, CheckpointConfigRequest request) {
        GraphRecord graph = state.graph(request.getGraph());
        if (!ClusterState.isLive(graph)) {
            throw wrongStatus(graph, "configured");
        }
        return List.of(MetadataChange.newBuilder()
                .setConfigureCheckpoints(request.toBuilder()
                        .setChanges(CheckpointConfigs.changed(graph.getCheckpoints(), request.getChanges())))
                .build());
    }

    private static Decision redeployNow(View view, GraphRecord graph, UnaryOperator<Redeployment.Builder> addition) {
        return GroupDecisions.prepare(view, GroupDecisions.neededBy(graph.getPlan()))
                .orElseGet(() -> {
                    Redeployment.Builder next = redeploy(view, graph)
                            .orElseThrow(
                                    () -> Refusals.because(
                                            "the graph " + graph.getPlan().getName()
                                                    + " needs a data node or a compute group that is away; see minke cluster status"));
                    return Decision.of(List.of(MetadataChange.newBuilder()
                            .setRedeploy(addition.apply(next))
                            .build()));
                });
    }

    /** The next deployment, if the nodes and the groups that it needs are there. */
    static Optional<Redeployment.Builder> redeploy(View view, GraphRecord graph) {
        GraphPlan plan = graph.getPlan();
        Surroundings surroundings = view.surroundings();
        if (GroupDecisions.neededBy(plan).stream()
                        .anyMatch(group -> view.leaderOf(group).isEmpty())
                || !plan.getFlowsList().stream()
                        .allMatch(flow ->
                                surroundings.isServed(flow.getInput()) && surroundings.isServed(flow.getOutput()))) {
            return Optional.empty();
        }
        return Placement.nodesFor(plan.getTasksList(), graph.getSpec().getComputeGroup(), surroundings)
                .map(nodes -> Redeployment.newBuilder().setGraph(plan.getName()).addAllTaskNodes(nodes));
    }

    static List<MetadataChange> drop(ClusterState state, String name, boolean includeTables) {
        GraphRecord graph = state.graph(name);
        GraphPlan plan = graph.getPlan();
        if (!ClusterState.isLive(graph) && !includeTables) {
            throw Refusals.because("the graph " + plan.getName() + " has been dropped already");
        }
        List<MetadataChange> changes = new ArrayList<>(List.of(status(graph, GraphStatus.GRAPH_STATUS_DESTROYED, "")));
        for (TableInfo table : state.tables().values()) {
            if (table.getPrivateTo() == plan.getId()
                    || (includeTables && plan.getOwnTablesList().contains(table.getId()))) {
                changes.add(CatalogDecisions.dropUnused(state, table, plan.getId()));
            }
        }
        return changes;
    }

    static MetadataChange status(GraphRecord graph, GraphStatus status, String reason) {
        // A reason may quote a row, and must not outgrow an entry of the log.
        String kept = reason.length() > 2000 ? reason.substring(0, 2000) + "..." : reason;
        return MetadataChange.newBuilder()
                .setChangeStatus(StatusChange.newBuilder()
                        .setGraph(graph.getPlan().getName())
                        .setStatus(status)
                        .setReason(kept))
                .build();
    }

    static StatusRuntimeException wrongStatus(GraphRecord graph, String action) {
        String status = Events.wordFor(graph.getStatus());
        return Refusals.because(
                "the status of " + graph.getPlan().getName() + " is " + status + ", so it cannot be " + action);
    }
}
