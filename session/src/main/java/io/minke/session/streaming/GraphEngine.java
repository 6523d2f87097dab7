package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.client.ClusterClient;
import io.minke.client.wire.Schemas;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.engines.Engine;
import io.minke.language.value.Arguments;
import io.minke.language.value.Value;
import io.minke.proto.EngineStatistics;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphInfo;
import io.minke.proto.GraphSpec;
import io.minke.proto.GraphStatus;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ScriptPlace;
import io.minke.proto.SourceSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An engine with a {@code raftGroup}. With its subscription it is a graph, which outlives this process and any one node. */
final class GraphEngine implements HostedEngine {
    /** The source, whose place in a script is given as the subscription's topic. Stored graphs rely on that. */
    private static final int TOPIC_OPERATOR = 0;

    private final Streaming streaming;
    private final EngineDefinition definition;
    private final GraphSpec rest;

    /** Its number in the graph. */
    private final int operator;

    /** {@code rest} has the operators that follow the source. */
    private GraphEngine(Streaming streaming, EngineDefinition definition, GraphSpec rest, int operator) {
        this.streaming = streaming;
        this.definition = definition;
        this.rest = rest;
        this.operator = operator;
    }

    /**
     * The engines of one graph, which has the name of the first.
     *
     * @param handedOn for each but the last, which of its columns the next one takes
     */
    static List<GraphEngine> create(
            Streaming streaming, List<EngineDefinition> definitions, List<List<Integer>> handedOn, Arguments call) {
        call.integer("raftGroup", 2, Integer.MAX_VALUE);
        for (String parameter : List.of("outputHandler", "outputElapsedMicroseconds")) {
            if (call.gives(parameter) && !call.value(parameter).equals(Value.of(false))) {
                throw call.wrong(parameter, "left out with raftGroup");
            }
        }
        if (!(StreamTable.of(call.value("outputTable")).map(StreamTable::rows).orElse(null)
                instanceof ClusterRows output)) {
            throw call.wrong("outputTable", "a persistent, highly available or catalog's stream table, for raftGroup");
        }
        List<GraphEngine> engines =
                of(streaming, definitions, EngineGraphs.withoutSource(definitions, handedOn, output));
        engines.get(0).running().ifPresent(engines.get(0)::requireSame);
        return engines;
    }

    private static List<GraphEngine> of(Streaming streaming, List<EngineDefinition> definitions, GraphSpec rest) {
        return IntStream.range(0, definitions.size())
                .mapToObj(index ->
                        new GraphEngine(streaming, definitions.get(index), rest, EngineGraphs.operatorOf(index)))
                .toList();
    }

    /** The engine of a graph that another process started. */
    static Optional<GraphEngine> find(Streaming streaming, String name) {
        return all(streaming).stream()
                .filter(engine -> engine.definition.name.equals(name))
                .findFirst();
    }

    static List<GraphEngine> all(Streaming streaming) {
        if (!streaming.surroundings.hasCluster()) {
            return List.of();
        }
        ClusterClient client = streaming.surroundings.cluster();
        List<GraphInfo> live = client.listGraphs("").stream()
                .filter(graph -> graph.getName().startsWith(StoredTables.CATALOG + ".")
                        && graph.getStatus() != GraphStatus.GRAPH_STATUS_DESTROYED)
                .toList();
        return client.describeGraphs(live).stream()
                .map(GraphDescription::getSpec)
                .filter(EngineGraphs::isOne)
                .flatMap(spec -> enginesOf(streaming, spec).stream())
                .toList();
    }

    private static List<GraphEngine> enginesOf(Streaming streaming, GraphSpec spec) {
        String source = spec.getOperators(0).getSource().getTable();
        Schema columns = Schemas.of(
                streaming.surroundings.cluster().describe(source).getTable().getColumnsList());
        return of(
                streaming,
                EngineGraphs.enginesOf(spec, columns),
                spec.toBuilder().removeOperators(0).build());
    }

    private ClusterClient client() {
        return streaming.surroundings.cluster();
    }

    private Optional<GraphDescription> running() {
        return client().listGraphs("").stream()
                .filter(graph -> graph.getName().equalsIgnoreCase(rest.getName())
                        && graph.getStatus() != GraphStatus.GRAPH_STATUS_DESTROYED)
                .findFirst()
                .map(graph -> client().describeGraph(graph.getName()));
    }

    /** Running a script's set-up again finds its engine at work. */
    private void requireSame(GraphDescription graph) {
        Function<List<OperatorSpec>, String> text =
                operators -> operators.toString().replaceAll("//#line .*?\\\\n", "");
        List<OperatorSpec> operators = graph.getSpec().getOperatorsList();
        if (!text.apply(operators.subList(1, operators.size())).equals(text.apply(rest.getOperatorsList()))) {
            throw new DataException("the engine " + definition.name
                    + " is running in the cluster with other arguments; call dropStreamEngine first");
        }
    }

    Optional<String> topic() {
        return running()
                .map(graph ->
                        graph.getSpec().getOperators(TOPIC_OPERATOR).getPlace().getFile());
    }

    void subscribe(Arguments call, StreamTable table, String topic) {
        if (operator != EngineGraphs.operatorOf(0)) {
            throw call.wrong("handler", "the first engine of its cascade");
        }
        if (!(table.rows() instanceof ClusterRows input)) {
            throw call.wrong(
                    "tableName",
                    "a persistent, highly available or catalog's stream table, for an engine with raftGroup");
        } else if (call.has("filter")) {
            throw call.wrong("filter", "left out for an engine with raftGroup");
        } else if (!DeclaredTypes.describe(input.schema()).equalsIgnoreCase(DeclaredTypes.describe(schema()))) {
            throw new DataException("with raftGroup, dummyTable must have the columns of " + call.text("tableName")
                    + " (" + DeclaredTypes.describe(input.schema()) + "), but it has ("
                    + DeclaredTypes.describe(schema())
                    + ")");
        }
        Optional<String> current = topic();
        if (current.isPresent()) {
            if (!current.get().equals(topic)) {
                throw new DataException("an engine with raftGroup has one subscription, and " + definition.name
                        + " has " + current.get());
            }
            return;
        }
        long offset = call.longInteger("offset");
        if (offset > 0 || offset < StartingOffsets.EARLIEST) {
            throw call.wrong(
                    "offset", "-1 for the end, or else 0, -2 or -3 for the start, for an engine with raftGroup");
        }
        streaming.stored().requireCatalog();
        OperatorSpec.Builder source = OperatorSpec.newBuilder()
                .setSource(SourceSpec.newBuilder().setTable(input.name()))
                .setPlace(ScriptPlace.newBuilder().setFile(topic).setLine(1).setColumn(1));
        String output =
                rest.getOperators(rest.getOperatorsCount() - 1).getSink().getTable();
        boolean mayDouble = offset != StartingOffsets.LATEST
                && streaming.orcaTable(output).rows().bounds().end() > 0;
        // The controller's warning of doubled rows can't tell that the table is empty, and advises on graphs.
        client().submit(rest.toBuilder()
                .addOperators(0, source)
                .setFromLatest(offset == StartingOffsets.LATEST)
                .build());
        if (mayDouble) {
            streaming.surroundings.warn(output + " has rows, and the engine " + definition.name
                    + " starts from the first row of its input; results that it gave before will be doubled");
        }
        streaming.noteClusterWrite();
    }

    /** The state goes with the graph. */
    void unsubscribe() {
        running().ifPresent(graph -> client().dropGraph(rest.getName(), false));
    }

    @Override
    public EngineDefinition definition() {
        return definition;
    }

    @Override
    public Schema schema() {
        return definition.input;
    }

    @Override
    public Status status() {
        if (running().isEmpty()) {
            return new Status("OK", "", new Engine.Figures(0, 0, 0), 0, -1, 0);
        }
        GraphInfo graph = client().graphs(rest.getName()).get(0);
        boolean runs = graph.getStatus() == GraphStatus.GRAPH_STATUS_RUNNING;
        EngineStatistics own = (runs ? client().statistics(graph).stream() : Stream.<EngineStatistics>empty())
                .filter(each -> each.getOperator() == operator)
                .findFirst()
                .orElse(EngineStatistics.getDefaultInstance());
        return new Status(
                graph.getStatus() == GraphStatus.GRAPH_STATUS_FAILED ? "FATAL" : "OK",
                graph.getReason(),
                new Engine.Figures(own.getLateRows(), own.getKeys(), own.getStateBytes()),
                own.getRows(),
                -1,
                0);
    }

    @Override
    public List<Batch> read() {
        throw onlyAsHandler();
    }

    @Override
    public void append(Batch rows) {
        throw onlyAsHandler();
    }

    @Override
    public void append(Batch rows, long lastOffset) {
        throw onlyAsHandler();
    }

    @Override
    public void warmUp(Batch rows) {
        throw onlyAsHandler();
    }

    private DataException onlyAsHandler() {
        return new DataException("the engine " + definition.name
                + " has a raftGroup, so it takes rows only as the handler of a subscription, and shows none");
    }

    @Override
    public void drop() {
        unsubscribe();
    }
}
