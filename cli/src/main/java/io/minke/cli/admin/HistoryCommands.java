package io.minke.cli.admin;

import io.minke.client.ClusterClient;
import io.minke.client.HistoricalTable;
import io.minke.columnar.DataException;
import io.minke.columnar.history.PartitionFile;
import io.minke.columnar.history.Partitioning;
import io.minke.planner.HistoryNames;
import io.minke.planner.HistoryPlanner;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.DatabaseList;
import io.minke.proto.TableInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** What the catalog and table commands show of databases and their tables. */
final class HistoryCommands {
    private HistoryCommands() {}

    static Facts describeDatabase(ClusterClient client, String name) {
        DatabaseList found = client.databases().list(HistoryNames.database(name));
        if (found.getDatabasesCount() == 0) {
            throw new DataException("there is no database " + name);
        }
        DatabaseInfo database = found.getDatabases(0);
        return new Facts()
                .with("name", database.getName())
                .with(
                        "partitions",
                        HistoryPlanner.levelsOf(database).stream()
                                .map(level ->
                                        level.kind() + " " + level.values().type())
                                .toList())
                .with(
                        "tables",
                        found.getTablesList().stream().map(TableInfo::getName).toList());
    }

    static Facts describe(HistoricalTable table, Facts facts) {
        Partitioning partitioning = table.partitioning();
        HistoricalTable.Version version = table.version();
        return facts.with(
                        "columns",
                        TableCommands.columns(table.info().getHistory().getColumnsList()))
                .with(
                        "partitionColumns",
                        partitioning.columns().stream()
                                .map(partitioning.schema()::name)
                                .toList())
                .with("version", version.number())
                .with(
                        "partitions",
                        version.files().stream()
                                .map(partitioning::keyOf)
                                .distinct()
                                .count())
                .with("files", version.files().size())
                .with(
                        "rows",
                        version.files().stream().mapToLong(PartitionFile::rows).sum())
                .with(
                        "bytes",
                        version.files().stream().mapToLong(PartitionFile::bytes).sum());
    }

    @Command(
            name = "files",
            description =
                    "Lists the Parquet files of a dfs:// table's current version, as one of its data nodes has them.")
    static final class ListFiles extends Names.OfTable {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            HistoricalTable.Version version = client().databases().open(table).version();
            print(format.of(version.files().stream()
                    .map(file -> new Facts()
                            .with("node", version.holders().get(0))
                            .with("path", version.directory() + "/" + file.name())
                            .with("rows", file.rows())
                            .with("bytes", file.bytes()))
                    .toList()));
        }
    }
}
