package io.minke.cli.admin;

import io.minke.planner.HistoryNames;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphStatus;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code minke catalog ...} */
final class CatalogCommands {
    private CatalogCommands() {}

    @Command(name = "create", description = "Creates a catalog.")
    static final class Create extends Names.OfCatalog {
        @Override
        void run() {
            client().createCatalog(catalog);
        }
    }

    @Command(name = "list", description = "Lists the catalogs, and then the dfs:// databases.")
    static final class ListAll extends AdminCommand {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            print(format.of(Stream.concat(
                            client().catalogs().stream(),
                            client().databases().list("").getDatabasesList().stream()
                                    .map(DatabaseInfo::getName))
                    .map(name -> new Facts().with("name", name))
                    .toList()));
        }
    }

    @Command(
            name = "describe",
            description = "Shows a catalog's tables and live graphs, or a database's partitions and tables.")
    static final class Describe extends Names.OfCatalog {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            if (HistoryNames.isHistorical(catalog)) {
                print(format.of(HistoryCommands.describeDatabase(client(), catalog)));
                return;
            }
            String name = Names.existing(client(), catalog);
            Stream<String> graphs = client().listGraphs("").stream()
                    .filter(graph -> graph.getStatus() != GraphStatus.GRAPH_STATUS_DESTROYED)
                    .map(GraphInfo::getName);
            Stream<String> tables =
                    client().tables("").stream().map(table -> table.getTable().getName());
            print(format.of(new Facts()
                    .with("name", name)
                    .with("graphs", graphs.filter(Names.within(name)).toList())
                    .with("tables", tables.filter(Names.within(name)).toList())));
        }
    }

    @Command(name = "drop", description = "Drops a catalog that has no tables or live graphs.")
    static final class Drop extends Names.OfCatalog {
        @Override
        void run() {
            client().dropCatalog(catalog);
        }
    }
}
