package io.minke.planner;

import io.minke.columnar.BatchCodec;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.columnar.history.Level;
import io.minke.columnar.history.ManifestRows;
import io.minke.columnar.history.Partitioning;
import io.minke.proto.CreateHistoryRequest;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.HistoryInfo;
import io.minke.proto.TableInfo;
import java.util.List;

/** Checks databases, and plans their tables. */
public final class HistoryPlanner {
    private static final int MAX_LEVELS = 3;

    private HistoryPlanner() {}

    public static List<Level> levelsOf(DatabaseInfo database) {
        if (database.getLevelsCount() < 1 || database.getLevelsCount() > MAX_LEVELS) {
            throw new DataException("a database has from 1 to " + MAX_LEVELS + " levels of partitions");
        }
        return database.getLevelsList().stream()
                .map(level -> Level.decode(
                        level.getKind(),
                        BatchCodec.decode(level.getValues().asReadOnlyByteBuffer()),
                        level.getBuckets()))
                .toList();
    }

    /** The table is placed as a stream table would be, with the columns of its manifest. */
    public static TableInfo plan(CreateHistoryRequest request, DatabaseInfo database, Surroundings surroundings) {
        Schema schema = Columns.schemaOf(request.getColumnsList());
        Columns.requireFewEnough("this one", schema);
        List<Integer> columns = request.getPartitionColumnsList();
        if (schema.size() == 0 || columns.stream().anyMatch(column -> column < 0 || column >= schema.size())) {
            throw new DataException("a table needs at least one column, and its partition columns must be among them");
        }
        Partitioning partitioning =
                new Partitioning(schema, columns.isEmpty() ? List.of() : levelsOf(database), columns);
        TableInfo.Builder table = TableInfo.newBuilder()
                .setId(surroundings.nextId())
                .setName(HistoryNames.table(database.getName(), request.getTable()))
                .addAllColumns(Columns.specsOf(new ManifestRows(partitioning).schema()))
                .setHistory(HistoryInfo.newBuilder()
                        .setDatabase(database)
                        .addAllColumns(Columns.specsOf(schema))
                        .addAllPartitionColumns(columns));
        return (surroundings.leaders().containsKey(Surroundings.DEFAULT_GROUP)
                        ? table.setRaftGroup(Surroundings.DEFAULT_GROUP)
                        : table.setNode(Placement.nodeForTable(surroundings)))
                .build();
    }
}
