package io.minke.cli.admin;

import io.minke.proto.ColumnSpec;
import io.minke.proto.GraphInfo;
import io.minke.proto.StepCount;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The table commands that move no rows. */
final class TableCommands {
    private TableCommands() {}

    static List<Facts> columns(List<ColumnSpec> columns) {
        return columns.stream()
                .map(column -> new Facts().with("name", column.getName()).with("type", column.getType()))
                .toList();
    }

    private static Facts summary(TableDescription description, List<GraphInfo> graphs) {
        return new Facts()
                .with("name", description.getTable().getName())
                .with("node", description.getTable().getNode())
                .with(
                        "raftGroup",
                        Optional.of(description.getTable())
                                .filter(TableInfo::hasRaftGroup)
                                .map(TableInfo::getRaftGroup))
                .with(
                        "graphs",
                        graphs.stream()
                                .filter(graph -> description.getGraphsList().contains(graph.getId()))
                                .map(GraphInfo::getName)
                                .toList());
    }

    @Command(
            name = "list",
            description = "Lists the tables, with their nodes, their Raft groups and the graphs that use them.")
    static final class ListAll extends Names.InCatalog {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            Predicate<String> wanted = wanted();
            List<GraphInfo> graphs = client().listGraphs("");
            print(format.of(Stream.concat(
                            client().tables("").stream(),
                            client().databases().list("").getTablesList().stream()
                                    .flatMap(table -> client().tables(table.getName()).stream()))
                    .filter(table -> wanted.test(table.getTable().getName()))
                    .map(table -> summary(table, graphs))
                    .toList()));
        }
    }

    @Command(name = "describe", description = "Shows a table's columns, keys and size.")
    static final class Describe extends Names.OfTable {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            TableDescription description = client().describe(table);
            TableInfo info = description.getTable();
            if (info.hasHistory()) {
                print(format.of(HistoryCommands.describe(
                        client().databases().open(table), summary(description, client().listGraphs("")))));
                return;
            }
            Facts facts = summary(description, client().listGraphs(""))
                    .with("columns", columns(info.getColumnsList()))
                    .with("keyColumns", info.getKeyColumnsList())
                    .with("retentionMinutes", info.getRetentionMinutes())
                    .with("cacheSize", Optional.of(info.getCacheSize()).filter(rows -> rows > 0));
            try {
                StepCount extent = client().extent(info);
                facts.with("rows", extent.getEndOffset() - extent.getFirstOffset())
                        .with("firstOffset", extent.getFirstOffset())
                        .with("endOffset", extent.getEndOffset())
                        .with("bytes", extent.getBytes());
            } finally {
                // What the controller knows is worth having even when the table's node is away.
                print(format.of(facts));
            }
        }
    }

    @Command(name = "drop", description = "Drops a table that no live graph uses.")
    static final class Drop extends Names.OfTable {
        @Override
        void run() {
            client().dropTable(table);
        }
    }
}
