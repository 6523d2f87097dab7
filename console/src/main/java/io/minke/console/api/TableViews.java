package io.minke.console.api;

import io.minke.columnar.history.PartitionFile;
import io.minke.proto.ColumnSpec;
import io.minke.proto.GraphDescription;
import io.minke.proto.GroupInfo;
import io.minke.proto.HistoryInfo;
import io.minke.proto.StepCount;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stream tables and historical tables as the API gives them. */
final class TableViews {
    record Column(String name, String type) {}

    /** A historical table has no offsets, and a stream table no files. */
    record Size(
            long rows,
            long bytes,
            @Nullable Long endOffset,
            @Nullable Integer files) {}

    /** {@code node} serves it, and is empty while none does. {@code size} is null if it is not known. */
    record Summary(
            String name,
            String kind,
            String node,
            @Nullable Integer raftGroup,
            List<String> replicas,
            int columnCount,
            @Nullable Size size) {}

    record Whole(
            long millis,
            Summary table,
            List<Column> columns,
            List<String> keyColumns,
            List<String> partitionedBy,
            int retentionMinutes,
            long cacheSize,
            List<String> readers,
            List<String> writers) {}

    private TableViews() {}

    static List<Column> columns(List<ColumnSpec> columns) {
        return columns.stream()
                .map(column -> new Column(column.getName(), column.getType()))
                .toList();
    }

    private static List<Column> columnsOf(TableInfo table) {
        return columns(table.hasHistory() ? table.getHistory().getColumnsList() : table.getColumnsList());
    }

    static Size size(StepCount log) {
        return new Size(log.getEndOffset() - log.getFirstOffset(), log.getBytes(), log.getEndOffset(), null);
    }

    static Size size(List<PartitionFile> files) {
        return new Size(
                files.stream().mapToLong(PartitionFile::rows).sum(),
                files.stream().mapToLong(PartitionFile::bytes).sum(),
                null,
                files.size());
    }

    static Summary summary(TableInfo table, List<GroupInfo> groups, @Nullable Size size) {
        Optional<GroupInfo> group = groups.stream()
                .filter(one -> table.hasRaftGroup() && one.getId() == table.getRaftGroup())
                .findFirst();
        return new Summary(
                table.getName(),
                table.hasHistory() ? "historical" : "stream",
                group.map(GroupInfo::getLeader).orElse(table.getNode()),
                table.hasRaftGroup() ? table.getRaftGroup() : null,
                group.<List<String>>map(GroupInfo::getMembersList).orElse(List.of(table.getNode())),
                columnsOf(table).size(),
                size);
    }

    static Whole whole(TableInfo table, Summary summary, List<GraphDescription> users) {
        HistoryInfo history = table.getHistory();
        return new Whole(
                System.currentTimeMillis(),
                summary,
                columnsOf(table),
                table.getKeyColumnsList(),
                IntStream.range(0, history.getPartitionColumnsCount())
                        .mapToObj(level -> history.getColumns(history.getPartitionColumns(level))
                                        .getName() + " ("
                                + history.getDatabase().getLevels(level).getKind() + ")")
                        .toList(),
                table.getRetentionMinutes(),
                table.getCacheSize(),
                names(
                        users,
                        graph -> graph.getTasksList().stream()
                                .anyMatch(task -> task.getReads().equals(table.getName()))),
                names(
                        users,
                        graph -> table.hasHistory()
                                || graph.getTasksList().stream()
                                        .anyMatch(task -> task.getWritesList().contains(table.getName()))));
    }

    private static List<String> names(List<GraphDescription> graphs, Predicate<GraphDescription> wanted) {
        return graphs.stream()
                .filter(wanted)
                .map(graph -> graph.getInfo().getName())
                .toList();
    }
}
