package io.minke.controller;

import io.minke.columnar.Spelling;
import io.minke.node.access.Policy;
import io.minke.planner.QualifiedName;
import io.minke.proto.AccessPolicy;
import io.minke.proto.DashboardInfo;
import io.minke.proto.DataNodeRecord;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.DrainRecord;
import io.minke.proto.Flow;
import io.minke.proto.GraphPlan;
import io.minke.proto.GraphRecord;
import io.minke.proto.GraphStatus;
import io.minke.proto.GroupRecord;
import io.minke.proto.MetadataEntry;
import io.minke.proto.MetadataSnapshot;
import io.minke.proto.OwnerRecord;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the controller knows for certain. Immutable. Catalogs, tables and graphs are by the keys of their names.
 *
 * @param storageIds of each durable data node that has joined
 * @param retired the storage ids that may never join again
 * @param drained the process of each node that is to be given no work
 * @param entries how many of the log's entries have changed it
 */
record ClusterState(
        String clusterId,
        Map<String, String> storageIds,
        Set<String> retired,
        Map<String, String> drained,
        Map<Integer, GroupRecord> groups,
        Map<String, String> catalogs,
        Map<String, DatabaseInfo> databases,
        Map<String, TableInfo> tables,
        Map<String, GraphRecord> graphs,
        Map<String, DashboardInfo> dashboards,
        AccessPolicy access,
        long nextId,
        long entries) {
    static final ClusterState EMPTY = new ClusterState(
            "",
            Map.of(),
            Set.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            AccessPolicy.getDefaultInstance(),
            1,
            0);

    /** This same state, if the entry was decided against another. */
    ClusterState after(MetadataEntry entry) {
        if (entry.getAfterEntries() != entries) {
            return this;
        }
        StateEdit edit = new StateEdit(this);
        entry.getChangesList().forEach(edit::apply);
        edit.noteStatuses(graphs, entry.getMillis());
        return edit.build(entries + 1);
    }

    MetadataSnapshot snapshot() {
        MetadataEntry.Builder contents = MetadataEntry.newBuilder();
        contents.addChangesBuilder().setCreateCluster(clusterId);
        retired.forEach(id -> contents.addChangesBuilder()
                .setRetireDataNode(DataNodeRecord.newBuilder().setStorageId(id)));
        drained.forEach((node, process) -> contents.addChangesBuilder()
                .setDrain(DrainRecord.newBuilder().setNode(node).setProcess(process)));
        groups.values().forEach(group -> contents.addChangesBuilder().setPutGroup(group));
        storageIds.forEach((node, id) -> contents.addChangesBuilder()
                .setRegisterDataNode(DataNodeRecord.newBuilder().setName(node).setStorageId(id)));
        catalogs.values().forEach(catalog -> contents.addChangesBuilder().setCreateCatalog(catalog));
        databases.values().forEach(database -> contents.addChangesBuilder().setCreateDatabase(database));
        tables.values().forEach(table -> contents.addChangesBuilder().setCreateTable(table));
        graphs.values().forEach(graph -> contents.addChangesBuilder().setCreateGraph(graph));
        dashboards.values().forEach(dashboard -> contents.addChangesBuilder().setPutDashboard(dashboard));
        access.getAccountsMap()
                .values()
                .forEach(account -> contents.addChangesBuilder().setPutAccount(account));
        access.getOwnersMap()
                .forEach((object, user) -> contents.addChangesBuilder()
                        .setSetOwner(OwnerRecord.newBuilder().setObject(object).setUser(user)));
        return MetadataSnapshot.newBuilder()
                .setNextId(nextId)
                .setEntries(entries)
                .setContents(contents)
                .build();
    }

    static ClusterState of(MetadataSnapshot snapshot) {
        StateEdit edit = new StateEdit(EMPTY);
        snapshot.getContents().getChangesList().forEach(edit::apply);
        edit.reserveIdsBelow(snapshot.getNextId());
        return edit.build(snapshot.getEntries());
    }

    Policy policy() {
        return new Policy(access);
    }

    /** With no hashes, and with the names that requests give as ids. */
    AccessPolicy policyForNodes() {
        if (access.getAccountsCount() == 0) {
            return AccessPolicy.getDefaultInstance();
        }
        AccessPolicy.Builder told = access.toBuilder().setNextId(nextId);
        access.getAccountsMap()
                .forEach((name, account) -> told.putAccounts(
                        name, account.toBuilder().clearPasswordHash().build()));
        tables.values().forEach(table -> told.putNames(table.getId(), table.getName()));
        graphs.values()
                .forEach(graph ->
                        told.putNames(graph.getPlan().getId(), graph.getPlan().getName()));
        return told.build();
    }

    static boolean isIn(String fullName, String catalog) {
        return QualifiedName.key(fullName).startsWith(QualifiedName.key(catalog) + ".");
    }

    static boolean isLive(GraphRecord graph) {
        return graph.getStatus() != GraphStatus.GRAPH_STATUS_DESTROYED;
    }

    /** Every node that runs one of its tasks or holds the only copy of a table that it writes. */
    static Set<String> nodesOf(GraphPlan plan) {
        Set<String> nodes = new TreeSet<>();
        plan.getTasksList().forEach(task -> nodes.add(task.getNode()));
        plan.getFlowsList().stream()
                .map(Flow::getOutput)
                .filter(table -> !table.hasRaftGroup())
                .forEach(table -> nodes.add(table.getNode()));
        return nodes;
    }

    List<GraphRecord> liveGraphs() {
        return graphs.values().stream().filter(ClusterState::isLive).toList();
    }

    List<GraphPlan> livePlans() {
        return liveGraphs().stream().map(GraphRecord::getPlan).toList();
    }

    List<GroupRecord> groupsOf(String node) {
        return groups.values().stream()
                .filter(group -> GroupDecisions.has(group, node))
                .toList();
    }

    String catalog(String name) {
        return found(catalogs.get(QualifiedName.key(name)), "catalog", name, catalogs.values().stream());
    }

    TableInfo table(String name) {
        return found(
                tables.get(QualifiedName.key(name)),
                "stream table",
                name,
                tables.values().stream().map(TableInfo::getName));
    }

    GraphRecord graph(String name) {
        return found(
                graphs.get(QualifiedName.key(name)),
                "graph",
                name,
                graphs.values().stream().map(graph -> graph.getPlan().getName()));
    }

    private static <T> T found(@Nullable T value, String noun, String name, Stream<String> known) {
        if (value == null) {
            throw Refusals.notFound("there is no " + noun + " " + name + Spelling.hint(name, known.toList()));
        }
        return value;
    }

    DatabaseInfo database(String name) {
        return found(
                databases.get(QualifiedName.key(name)),
                "database",
                name,
                databases.values().stream().map(DatabaseInfo::getName));
    }

    DashboardInfo dashboard(String name) {
        return found(
                dashboards.get(QualifiedName.key(name)),
                "dashboard",
                name,
                dashboards.values().stream().map(DashboardInfo::getName));
    }
}
