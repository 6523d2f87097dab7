package io.minke.controller;

import io.minke.planner.GraphPlanner;
import io.minke.planner.QualifiedName;
import io.minke.proto.GraphPlan;
import io.minke.proto.MetadataChange;
import io.minke.proto.SourceSpec;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a request about catalogs or tables into the changes that carry it out, or refuses it. Pure. */
final class CatalogDecisions {

    private CatalogDecisions() {}

    static List<MetadataChange> createCatalog(ClusterState state, String name) {
        QualifiedName.checked(name, "catalog");
        if (state.catalogs().containsKey(QualifiedName.key(name))) {
            throw Refusals.taken("the catalog " + name + " exists already");
        }
        Refusals.requireRoom(state.catalogs().size() + 1, "catalogs");
        return List.of(MetadataChange.newBuilder().setCreateCatalog(name).build());
    }

    static List<MetadataChange> dropCatalog(ClusterState state, String name) {
        String catalog = state.catalog(name);
        List<String> held = Stream.concat(
                        state.livePlans().stream().map(GraphPlan::getName),
                        state.tables().values().stream().map(TableInfo::getName))
                .filter(fullName -> ClusterState.isIn(fullName, catalog))
                .toList();
        if (!held.isEmpty()) {
            throw Refusals.because("the catalog " + catalog + " still holds " + Refusals.firstFew(held)
                    + "; drop them first, with dropStreamGraph(name, true) or dropOrcaStreamTable");
        }
        return List.of(MetadataChange.newBuilder().setDropCatalog(catalog).build());
    }

    static Decision createTable(View view, SourceSpec table) {
        ClusterState state = view.state();
        if (state.tables().containsKey(QualifiedName.key(table.getTable()))) {
            throw Refusals.taken("the table " + table.getTable() + " exists already");
        }
        Refusals.requireRoom(state.tables().size() + 1, "stream tables");
        return create(view, GraphPlanner.planTable(table, view.surroundings()));
    }

    /** Makes the table, once its Raft group is served if it has one. */
    static Decision create(View view, TableInfo planned) {
        return GroupDecisions.prepare(view, planned.hasRaftGroup() ? Set.of(planned.getRaftGroup()) : Set.of())
                .orElse(Decision.of(List.of(
                        MetadataChange.newBuilder().setCreateTable(planned).build())));
    }

    static List<MetadataChange> dropTable(ClusterState state, String name) {
        return List.of(dropUnused(state, state.table(name), 0));
    }

    static MetadataChange dropUnused(ClusterState state, TableInfo table, long leavingGraph) {
        for (GraphPlan user : state.livePlans()) {
            if (user.getId() != leavingGraph && user.getUsedTablesList().contains(table.getId())) {
                throw Refusals.because("the table " + table.getName() + " cannot be dropped while the graph "
                        + user.getName() + " uses it; drop that graph first");
            }
        }
        return MetadataChange.newBuilder().setDropTable(table.getName()).build();
    }
}
