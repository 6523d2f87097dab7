package io.minke.controller;

import io.minke.planner.Placement;
import io.minke.planner.QualifiedName;
import io.minke.proto.DashboardInfo;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.GraphEvent;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupRecord;
import io.minke.proto.MetadataChange;
import io.minke.proto.Redeployment;
import io.minke.proto.StatusChange;
import io.minke.proto.TableInfo;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies the changes of the controller's log to a copy of a state. Stored logs depend on what each change means. */
final class StateEdit {
    private static final int MOST_EVENTS = 30;
    private static final int LONGEST_REASON = 1000;
    private final Map<String, String> storageIds;
    private final Set<String> retired;
    private final Map<String, String> drained;
    private final Map<Integer, GroupRecord> groups;
    private final Map<String, String> catalogs;
    private final Map<String, DatabaseInfo> databases;
    private final Map<String, TableInfo> tables;
    private final Map<String, GraphRecord> graphs;
    private final Map<String, DashboardInfo> dashboards;
    private final PolicyEdit access;
    private String clusterId;
    private long nextId;

    StateEdit(ClusterState state) {
        clusterId = state.clusterId();
        storageIds = new LinkedHashMap<>(state.storageIds());
        retired = new LinkedHashSet<>(state.retired());
        drained = new LinkedHashMap<>(state.drained());
        groups = new TreeMap<>(state.groups());
        catalogs = new LinkedHashMap<>(state.catalogs());
        databases = new LinkedHashMap<>(state.databases());
        tables = new LinkedHashMap<>(state.tables());
        graphs = new LinkedHashMap<>(state.graphs());
        dashboards = new TreeMap<>(state.dashboards());
        access = new PolicyEdit(state.access());
        nextId = state.nextId();
    }

    void apply(MetadataChange change) {
        switch (change.getKindCase()) {
            case CREATE_CLUSTER -> clusterId = change.getCreateCluster();
            case REGISTER_DATA_NODE ->
                storageIds.put(
                        change.getRegisterDataNode().getName(),
                        change.getRegisterDataNode().getStorageId());
            case RETIRE_DATA_NODE -> {
                storageIds.remove(change.getRetireDataNode().getName());
                drained.remove(change.getRetireDataNode().getName());
                retired.add(change.getRetireDataNode().getStorageId());
            }
            case DRAIN -> {
                drained.put(change.getDrain().getNode(), change.getDrain().getProcess());
                drained.values().remove("");
            }
            case PUT_GROUP -> groups.put(change.getPutGroup().getId(), change.getPutGroup());
            case CONFIGURE_CHECKPOINTS ->
                graphs.computeIfPresent(
                        QualifiedName.key(change.getConfigureCheckpoints().getGraph()),
                        (key, graph) -> graph.toBuilder()
                                .mergeCheckpoints(
                                        change.getConfigureCheckpoints().getChanges())
                                .build());
            case CREATE_CATALOG ->
                catalogs.put(QualifiedName.key(change.getCreateCatalog()), change.getCreateCatalog());
            case DROP_CATALOG -> {
                access.forget(change.getDropCatalog());
                catalogs.remove(QualifiedName.key(change.getDropCatalog()));
                graphs.keySet().removeIf(graph -> ClusterState.isIn(graph, change.getDropCatalog()));
            }
            case CREATE_DATABASE ->
                databases.put(QualifiedName.key(change.getCreateDatabase().getName()), change.getCreateDatabase());
            case DROP_DATABASE -> {
                databases.remove(QualifiedName.key(change.getDropDatabase()));
                access.forget(change.getDropDatabase());
            }
            case PUT_DASHBOARD ->
                dashboards.put(QualifiedName.key(change.getPutDashboard().getName()), change.getPutDashboard());
            case DROP_DASHBOARD -> dashboards.remove(QualifiedName.key(change.getDropDashboard()));
            case CREATE_TABLE -> {
                tables.put(QualifiedName.key(change.getCreateTable().getName()), change.getCreateTable());
                reserveIdsBelow(change.getCreateTable().getId() + 1);
            }
            case DROP_TABLE -> {
                tables.remove(QualifiedName.key(change.getDropTable()));
                access.forget(change.getDropTable());
            }
            case CREATE_GRAPH -> {
                GraphPlan plan = change.getCreateGraph().getPlan();
                if (graphs.remove(QualifiedName.key(plan.getName())) != null) {
                    access.forget(plan.getName());
                }
                graphs.put(QualifiedName.key(plan.getName()), change.getCreateGraph());
                reserveIdsBelow(plan.getId() + 1);
            }
            case CHANGE_STATUS -> {
                StatusChange status = change.getChangeStatus();
                graphs.computeIfPresent(
                        QualifiedName.key(status.getGraph()), (key, graph) -> withStatus(graph, status));
            }
            case REDEPLOY ->
                graphs.computeIfPresent(
                        QualifiedName.key(change.getRedeploy().getGraph()),
                        (key, graph) -> redeployed(graph, change.getRedeploy()));
            case RESET ->
                graphs.computeIfPresent(
                        QualifiedName.key(change.getReset().getGraph()),
                        (key, graph) -> graph.toBuilder()
                                .setResets(graph.getResets() + 1)
                                .setDailyResetMillis(Math.max(
                                        graph.getDailyResetMillis(),
                                        change.getReset().getDailyMillis()))
                                .build());
            case PUT_ACCOUNT -> access.put(change.getPutAccount());
            case DROP_ACCOUNT -> access.dropAccount(change.getDropAccount());
            case SET_OWNER -> access.setOwner(change.getSetOwner());
            case KIND_NOT_SET ->
                throw new IllegalStateException("the controller's log holds a change from a later release");
        }
    }

    /** Adds an event to each graph whose status is no longer as it was. */
    void noteStatuses(Map<String, GraphRecord> before, long millis) {
        graphs.replaceAll((key, graph) -> {
            GraphRecord earlier = before.get(key);
            if (earlier != null && earlier.getStatus() == graph.getStatus() && earlier.getEpoch() == graph.getEpoch()) {
                return graph;
            }
            String reason = graph.getStatus() == GraphStatus.GRAPH_STATUS_BUILDING ? "" : graph.getReason();
            GraphRecord.Builder noted = graph.toBuilder()
                    .addEvents(GraphEvent.newBuilder()
                            .setMillis(millis)
                            .setStatus(graph.getStatus())
                            .setEpoch(graph.getEpoch())
                            .setReason(reason.substring(0, Math.min(reason.length(), LONGEST_REASON))));
            return (noted.getEventsCount() > MOST_EVENTS ? noted.removeEvents(0) : noted).build();
        });
    }

    private static GraphRecord withStatus(GraphRecord graph, StatusChange status) {
        GraphRecord.Builder next = graph.toBuilder()
                .setStatus(status.getStatus())
                .setReason(status.getReason())
                .setEpoch(graph.getEpoch() + (status.getEndsTasks() ? 1 : 0))
                .clearBadRow();
        return (status.hasBadRow() ? next.setBadRow(status.getBadRow()) : next).build();
    }

    private static GraphRecord redeployed(GraphRecord graph, Redeployment redeployment) {
        GraphPlan.Builder plan = graph.getPlan().toBuilder()
                .clearTasks()
                .addAllTasks(Placement.placed(graph.getPlan().getTasksList(), redeployment.getTaskNodesList()));
        GraphRecord.Builder next = graph.toBuilder().clearBadRow();
        return (redeployment.hasSkip() ? next.setSkip(redeployment.getSkip()) : next)
                .setPlan(plan)
                .setEpoch(graph.getEpoch() + 1)
                .setStatus(GraphStatus.GRAPH_STATUS_BUILDING)
                .build();
    }

    void reserveIdsBelow(long id) {
        nextId = Math.max(nextId, id);
    }

    ClusterState build(long entries) {
        return new ClusterState(
                clusterId,
                Collections.unmodifiableMap(storageIds),
                Collections.unmodifiableSet(retired),
                Collections.unmodifiableMap(drained),
                Collections.unmodifiableMap(groups),
                Collections.unmodifiableMap(catalogs),
                Collections.unmodifiableMap(databases),
                Collections.unmodifiableMap(tables),
                Collections.unmodifiableMap(graphs),
                Collections.unmodifiableMap(dashboards),
                access.build(),
                nextId,
                entries);
    }
}
