package io.minke.controller;

import io.minke.columnar.DataException;
import io.minke.planner.HistoryNames;
import io.minke.planner.HistoryPlanner;
import io.minke.planner.QualifiedName;
import io.minke.proto.CreateHistoryRequest;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.MetadataChange;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.stream.Stream;

/** Turns a request about databases or historical tables into the changes that carry it out, or refuses it. Pure. */
final class DatabaseDecisions {
    /** Each of its tables repeats it, in every assignment. */
    private static final int MAX_SCHEME_BYTES = 256 << 10;

    private DatabaseDecisions() {}

    static List<MetadataChange> create(ClusterState state, DatabaseInfo database) {
        String name = HistoryNames.database(database.getName());
        HistoryPlanner.levelsOf(database);
        if (database.getSerializedSize() > MAX_SCHEME_BYTES) {
            throw new DataException("a database's partition scheme takes at most " + (MAX_SCHEME_BYTES >> 10)
                    + " KB; a VALUE scheme need not list the values to come");
        }
        requireFree(state.databases().containsKey(QualifiedName.key(name)), "the database " + name);
        Refusals.requireRoom(state.databases().size() + 1, "databases");
        return List.of(MetadataChange.newBuilder()
                .setCreateDatabase(database.toBuilder().setName(name))
                .build());
    }

    static List<MetadataChange> drop(ClusterState state, String name) {
        DatabaseInfo database = state.database(name);
        return Stream.concat(
                        tablesOf(state, database).map(table -> CatalogDecisions.dropUnused(state, table, 0)),
                        Stream.of(MetadataChange.newBuilder()
                                .setDropDatabase(database.getName())
                                .build()))
                .toList();
    }

    static Decision createTable(View view, CreateHistoryRequest request) {
        ClusterState state = view.state();
        TableInfo table = HistoryPlanner.plan(request, state.database(request.getDatabase()), view.surroundings());
        requireFree(state.tables().containsKey(QualifiedName.key(table.getName())), "the table " + table.getName());
        Refusals.requireRoom(state.tables().size() + 1, "tables");
        return CatalogDecisions.create(view, table);
    }

    static Stream<TableInfo> tablesOf(ClusterState state, DatabaseInfo database) {
        return state.tables().values().stream()
                .filter(table -> table.getHistory().getDatabase().getName().equals(database.getName()));
    }

    private static void requireFree(boolean taken, String what) {
        if (taken) {
            throw Refusals.taken(what + " exists already");
        }
    }
}
