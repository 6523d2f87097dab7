package io.minke.controller;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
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
    static final int MAX_OF_EACH = 10_000;

    private CatalogDecisions() {}

    static List<MetadataChange> createCatalog(ClusterState state, String name) {
        QualifiedName.checked(name, "catalog");
        if (state.catalogs().containsKey(QualifiedName.key(name))) {
            throw Status.ALREADY_EXISTS
                    .withDescription("the catalog " + name + " exists already")
                    .asRuntimeException();
        }
        requireRoom(state.catalogs().size() + 1, "catalogs");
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
            throw refusal("the catalog " + catalog + " still holds " + firstFew(held)
                    + "; drop them first, with dropStreamGraph(name, true) or dropOrcaStreamTable");
        }
        return List.of(MetadataChange.newBuilder().setDropCatalog(catalog).build());
    }

    static Decision createTable(View view, SourceSpec table) {
        ClusterState state = view.state();
        if (state.tables().containsKey(QualifiedName.key(table.getTable()))) {
            throw Status.ALREADY_EXISTS
                    .withDescription("the table " + table.getTable() + " exists already")
                    .asRuntimeException();
        }
        requireRoom(state.tables().size() + 1, "stream tables");
        TableInfo planned = GraphPlanner.planTable(table, view.surroundings());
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
                throw refusal("the table " + table.getName() + " cannot be dropped while the graph " + user.getName()
                        + " uses it; drop that graph first");
            }
        }
        return MetadataChange.newBuilder().setDropTable(table.getName()).build();
    }

    static String firstFew(List<String> names) {
        return String.join(", ", names.subList(0, Math.min(5, names.size()))) + (names.size() > 5 ? " and more" : "");
    }

    static void requireRoom(int count, String what) {
        if (count > MAX_OF_EACH) {
            throw Status.RESOURCE_EXHAUSTED
                    .withDescription("a cluster holds at most " + MAX_OF_EACH + " " + what)
                    .asRuntimeException();
        }
    }

    static StatusRuntimeException refusal(String why) {
        return Status.FAILED_PRECONDITION.withDescription(why).asRuntimeException();
    }
}
