package io.minke.controller;

import io.minke.planner.Flows;
import io.minke.proto.CatalogList;
import io.minke.proto.DashboardList;
import io.minke.proto.DatabaseList;
import io.minke.proto.Flow;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphList;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupInfo;
import io.minke.proto.GroupMember;
import io.minke.proto.GroupRecord;
import io.minke.proto.JoinPlan;
import io.minke.proto.NodeInfo;
import io.minke.proto.NodeList;
import io.minke.proto.NodeRole;
import io.minke.proto.StagePlan;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import io.minke.proto.TableList;
import io.minke.proto.TaskInfo;
import io.minke.proto.TaskPlan;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What clients are told of the cluster. */
final class Descriptions {
    private final View view;
    private final ClusterState state;
    private final List<NodeInfo> attached;
    private @Nullable Flows flows;

    Descriptions(View view) {
        this.view = view;
        state = view.state();
        attached = view.attached();
    }

    CatalogList catalogs() {
        return CatalogList.newBuilder().addAllNames(state.catalogs().values()).build();
    }

    private List<Flow> upstreamOf(List<Long> tables) {
        return flows().upstreamOf(tables);
    }

    /** A query does not wait for a stopped graph, or for what only it reads. */
    private Flows flows() {
        if (flows == null) {
            flows = new Flows(state.liveGraphs().stream()
                    .filter(graph -> graph.getStatus() != GraphStatus.GRAPH_STATUS_STOPPED)
                    .map(GraphRecord::getPlan)
                    .toList());
        }
        return flows;
    }

    GraphList graphs(String name) {
        Collection<GraphRecord> graphs = name.isEmpty() ? state.graphs().values() : List.of(state.graph(name));
        return GraphList.newBuilder()
                .addAllGraphs(graphs.stream().map(this::info).toList())
                .build();
    }

    private GraphInfo info(GraphRecord graph) {
        GraphPlan plan = graph.getPlan();
        GraphInfo.Builder info = GraphInfo.newBuilder()
                .setId(plan.getId())
                .setName(plan.getName())
                .setStatus(graph.getStatus())
                .setReason(graph.getReason())
                .setEpoch(graph.getEpoch())
                .setResets(graph.getResets())
                .setCreatedMillis(graph.getCreatedMillis());
        if (graph.hasBadRow()) {
            info.setBadRow(graph.getBadRow());
        }
        if (ClusterState.isLive(graph)) {
            plan.getTasksList().forEach(task -> info.addTaskNodes(task.getNode()));
            info.addAllUpstream(upstreamOf(plan.getFlowsList().stream()
                    .map(flow -> flow.getOutput().getId())
                    .toList()));
        }
        return info.build();
    }

    GraphDescription graph(String name) {
        GraphRecord graph = state.graph(name);
        GraphDescription.Builder description = GraphDescription.newBuilder()
                .setInfo(info(graph))
                .setSpec(graph.getSpec())
                .addAllEvents(graph.getEventsList())
                .setCheckpoints(graph.getCheckpoints());
        if (ClusterState.isLive(graph)) {
            description.addAllOperators(graph.getPlan().getOperatorsList());
            graph.getPlan().getTasksList().forEach(task -> description.addTasks(task(task)));
        }
        return description.build();
    }

    private static TaskInfo.Builder task(TaskPlan task) {
        TaskInfo.Builder info = TaskInfo.newBuilder()
                .setNode(task.getNode())
                .setReads(task.getLanes() == 0 ? task.getRegionInput().getName() : "");
        for (StagePlan stage : task.getStagesList()) {
            switch (stage.getKindCase()) {
                case ENGINE -> {
                    if (stage.getJoin().getPart() == JoinPlan.Part.PART_JOIN
                            && !stage.hasGuard()
                            && !stage.getScript().getGathered().getEntrance()) {
                        info.addEngines(stage.getOperator());
                    }
                }
                case SPLIT -> stage.getSplit().getBranchesList().forEach(branch -> info.addSendsTo(branch.getTask()));
                case SEND -> info.addSendsTo(stage.getSend().getTask());
                case WRITE -> info.addWrites(stage.getWrite().getOutput().getName());
                case KIND_NOT_SET -> throw new IllegalStateException("a plan holds a stage from a later release");
            }
        }
        return info;
    }

    DashboardList dashboards(String name) {
        return DashboardList.newBuilder()
                .addAllDashboards(
                        name.isEmpty()
                                ? state.dashboards().values().stream()
                                        .map(dashboard -> dashboard.toBuilder()
                                                .clearDefinition()
                                                .build())
                                        .toList()
                                : List.of(state.dashboard(name)))
                .build();
    }

    DatabaseList databases(String name) {
        DatabaseList.Builder list = DatabaseList.newBuilder();
        state.databases().values().stream()
                .filter(database -> name.isEmpty() || database.getName().equalsIgnoreCase(name))
                .forEach(database -> list.addDatabases(database)
                        .addAllTables(
                                DatabaseDecisions.tablesOf(state, database).toList()));
        return list.build();
    }

    TableList tables(String name) {
        Collection<TableInfo> tables = name.isEmpty() ? state.tables().values() : List.of(state.table(name));
        List<GraphPlan> live = state.livePlans();
        return TableList.newBuilder()
                .addAllTables(tables.stream()
                        .filter(table -> (table.getPrivateTo() == 0 && !table.hasHistory()) || !name.isEmpty())
                        .map(table -> listed(table, live).build())
                        .toList())
                .build();
    }

    TableDescription table(String name) {
        TableInfo table = state.table(name);
        return listed(table, state.livePlans())
                .addAllUpstream(upstreamOf(state.tables().values().stream()
                        .filter(other -> other.getId() == table.getId() || other.getFeedsHistory() == table.getId())
                        .map(TableInfo::getId)
                        .toList()))
                .addAllBeforeAppend(upstreamOf(flows().joinsFedBy(table.getId())))
                .build();
    }

    private TableDescription.Builder listed(TableInfo table, List<GraphPlan> live) {
        String node = table.hasRaftGroup() ? view.leaderOf(table.getRaftGroup()) : table.getNode();
        return TableDescription.newBuilder()
                .setTable(table.toBuilder().setNode(node))
                .setAddress(find(node).map(NodeInfo::getAddress).orElse(""))
                .addAllGraphs(live.stream()
                        .filter(plan -> plan.getUsedTablesList().contains(table.getId()))
                        .map(GraphPlan::getId)
                        .toList());
    }

    private Optional<NodeInfo> find(String node) {
        return attached.stream().filter(known -> known.getName().equals(node)).findFirst();
    }

    NodeList nodes(List<NodeInfo> controllers) {
        NodeList.Builder list = NodeList.newBuilder()
                .addAllNodes(controllers)
                .addAllNodes(attached)
                .addAllNodes(view.returning());
        state.storageIds().keySet().stream()
                .filter(node -> list.getNodesList().stream()
                        .noneMatch(
                                listed -> listed.getName().equals(node) && listed.getRole() == NodeRole.NODE_ROLE_DATA))
                .toList()
                .forEach(node -> list.addNodes(NodeInfo.newBuilder()
                        .setName(node)
                        .setRole(NodeRole.NODE_ROLE_DATA)
                        .setDrained(state.drained().containsKey(node))));
        for (GroupRecord group : state.groups().values()) {
            list.addGroups(GroupInfo.newBuilder()
                    .setId(group.getId())
                    .setLeader(view.leaderOf(group.getId()))
                    .addAllMembers(group.getMembersList().stream()
                            .map(GroupMember::getNode)
                            .toList())
                    .putAllEntriesBehind(view.entriesBehind().getOrDefault(group.getId(), Map.of()))
                    .setChanging(!group.getSettled()));
        }
        return list.build();
    }
}
