package io.minke.session.streaming;

import io.minke.language.value.Arguments;
import io.minke.language.value.Value;
import io.minke.session.Report;
import io.minke.tablelog.TableLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code getStreamTables} and {@code getPersistenceMeta}. */
final class TableReports {
    private record TableRow(String name, StreamTable table, Rows.Bounds bounds) {}

    private final Streaming streaming;

    TableReports(Streaming streaming) {
        this.streaming = streaming;
    }

    Value list(Arguments call) {
        int option = call.integer("option", 0, 2);
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        Set<String> names = streaming.names();
        if (streaming.surroundings.hasCluster()) {
            streaming.stored().names().stream()
                    .filter(name -> !Offsets.isKeeper(name))
                    .forEach(names::add);
        }
        List<TableRow> rows = names.stream()
                .flatMap(name -> streaming
                        .sharedTable(name)
                        .filter(table -> option == 0 || table.isInCluster() == (option == 1))
                        .map(table -> new TableRow(name, table, table.rows().bounds()))
                        .stream())
                .toList();
        return new Report<>(rows)
                .text("name", TableRow::name)
                .flag("shared", row -> true)
                .flag("persisted", row -> row.table.isInCluster())
                .flag("cachePurgeEnabled", row -> cacheSize(row.table) > 0)
                .flag("loaded", row -> true)
                .number("columns", row -> row.table.schema().size())
                .number("rowsInMemory", row -> row.bounds.end() - firstSeen(row.table, row.bounds))
                .number("totalRows", row -> row.bounds.end())
                .number("memoryUsed", row -> row.table.isInCluster() ? 0 : row.bounds.bytes())
                .build();
    }

    Value persistence(Arguments call) {
        StreamTable table = StreamTableFunctions.tableIn(call, "table");
        if (!(table.rows() instanceof ClusterRows stored)) {
            throw call.wrong("table", "a persistent stream table");
        }
        streaming.settle(Settling.WHILE_MOVING_MILLIS);
        Rows.Bounds bounds = stored.bounds();
        long firstSeen = firstSeen(table, bounds);
        Map<String, Value> facts = new LinkedHashMap<>();
        facts.put("sizeInMemory", Value.of(bounds.end() - firstSeen));
        facts.put("totalSize", Value.of(bounds.end()));
        facts.put("memoryOffset", Value.of(firstSeen));
        facts.put("sizeOnDisk", Value.of(bounds.end() - bounds.first()));
        facts.put("diskOffset", Value.of(bounds.first()));
        facts.put("retentionMinutes", Value.of(stored.info().getRetentionMinutes()));
        return Report.dictionary(facts);
    }

    private static long cacheSize(StreamTable table) {
        return table.rows() instanceof ClusterRows stored ? stored.info().getCacheSize() : 0;
    }

    private static long firstSeen(StreamTable table, Rows.Bounds bounds) {
        return Math.max(bounds.first(), TableLog.firstCached(bounds.end(), cacheSize(table)));
    }
}
