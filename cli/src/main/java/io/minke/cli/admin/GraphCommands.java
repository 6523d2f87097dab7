package io.minke.cli.admin;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import io.minke.columnar.Batch;
import io.minke.proto.BadRow;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphSpec;
import io.minke.proto.OperatorSpec;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code minke graph ...}, but for {@code submit} and {@code skip}. */
final class GraphCommands {
    private GraphCommands() {}

    static String status(GraphInfo graph) {
        return graph.getStatus().name().replace("GRAPH_STATUS_", "").toLowerCase(Locale.ROOT);
    }

    private static Facts summary(GraphInfo graph) {
        return new Facts()
                .with("name", graph.getName())
                .with("status", status(graph))
                .with("created", Instant.ofEpochMilli(graph.getCreatedMillis()))
                .with("tasks", graph.getTaskNodesCount())
                .with("nodes", List.copyOf(new TreeSet<>(graph.getTaskNodesList())))
                .with("reason", graph.getReason());
    }

    @Command(name = "list", description = "Lists the graphs, with their status.")
    static final class ListAll extends Names.InCatalog {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            Predicate<String> wanted = wanted();
            print(format.of(client().listGraphs("").stream()
                    .filter(graph -> wanted.test(graph.getName()))
                    .map(GraphCommands::summary)
                    .toList()));
        }
    }

    @Command(name = "describe", description = "Shows a graph's status and tables; as JSON, also what was submitted.")
    static final class Describe extends Names.OfGraph {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            GraphDescription description = client().describeGraph(graph);
            GraphSpec submitted = description.getSpec();
            Facts facts = summary(description.getInfo())
                    .with("computeGroup", submitted.getComputeGroup())
                    .with(
                            "sources",
                            tables(submitted, operator -> operator.getSource().getTable()))
                    .with(
                            "sinks",
                            tables(submitted, operator -> operator.getSink().getTable()));
            try {
                if (description.getInfo().hasBadRow()) {
                    addBadRow(description.getInfo().getBadRow(), facts);
                }
            } finally {
                // What the controller knows is worth having even when the row cannot be read.
                print(format.of(format.kind == FormatOption.Kind.JSON ? facts.with("spec", json(submitted)) : facts));
            }
        }

        private void addBadRow(BadRow bad, Facts facts) {
            facts.with("badTable", bad.getTable()).with("badOffset", bad.getOffset());
            Batch row = SkipCommand.read(client(), bad);
            facts.with(
                    "badRow",
                    IntStream.range(0, row.schema().size())
                            .mapToObj(column -> new Facts()
                                    .with("name", row.schema().name(column))
                                    .with("value", row.column(column).getText(0)))
                            .toList());
        }

        private static List<String> tables(GraphSpec graph, Function<OperatorSpec, String> tableOf) {
            return graph.getOperatorsList().stream()
                    .map(tableOf)
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .toList();
        }

        private static Facts.Json json(GraphSpec graph) {
            try {
                return new Facts.Json(
                        JsonFormat.printer().omittingInsignificantWhitespace().print(graph));
            } catch (InvalidProtocolBufferException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
    }

    @Command(name = "plan", description = "Shows a graph's operators, its tasks and where they run.")
    static final class Plan extends Names.OfGraph {
        enum Form {
            TEXT,
            JSON,
            DOT
        }

        @Option(names = "--format", paramLabel = "text|json|dot", description = "Default: text. Graphviz reads dot.")
        Form form = Form.TEXT;

        @Override
        void run() {
            PlanView plan = new PlanView(client().describeGraph(graph));
            print(
                    switch (form) {
                        case TEXT -> plan.toText();
                        case JSON -> plan.toJson();
                        case DOT -> plan.toDot();
                    });
        }
    }

    @Command(name = "stop", description = "Lets a graph finish what has been appended, and stops it.")
    static final class Stop extends Names.OfGraph {
        @Override
        void run() {
            client().stopGraph(graph);
        }
    }

    @Command(name = "start", description = "Starts a stopped graph from where it was, with its state.")
    static final class Start extends Names.OfGraph {
        @Override
        void run() {
            client().startGraph(graph);
        }
    }

    @Command(
            name = "reset",
            description = "Closes a graph's open windows and clears its engines' state, for a new day.")
    static final class Reset extends Names.OfGraph {
        @Override
        void run() {
            client().resetGraph(graph);
        }
    }

    @Command(name = "resubmit", description = "Tries a failed graph again, or submits a dropped one anew.")
    static final class Resubmit extends Names.OfGraph {
        @Override
        void run() {
            warn(graph, client().resubmitGraph(graph));
        }
    }

    @Command(name = "checkpoint", description = "Saves a running graph's state, as of what has been appended.")
    static final class Checkpoint extends Names.OfGraph {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            print(format.of(client().checkpoint(graph).stream()
                    .map(job -> new Facts()
                            .with("region", job.getRegion())
                            .with("offset", job.getOffset())
                            .with("bytes", job.getBytes()))
                    .toList()));
        }
    }

    @Command(name = "drop", description = "Lets a graph finish what has been appended, and drops it.")
    static final class Drop extends Names.OfGraph {
        @Option(names = "--tables", description = "Drop the tables that its sources and sinks declare, too.")
        boolean tables;

        @Override
        void run() {
            client().dropGraph(graph, tables);
        }
    }
}
