package io.minke.session;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.engines.EngineKind;
import io.minke.engines.ScriptedKinds;
import io.minke.functions.Parameter;
import io.minke.functions.Signature;
import io.minke.language.portable.PortableCode;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.HostObject;
import io.minke.language.value.Invocation;
import io.minke.language.value.PartialFunction;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.planner.GraphPlanner;
import io.minke.planner.HistoryNames;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ParallelizeSpec;
import io.minke.proto.SinkSpec;
import io.minke.proto.SourceSpec;
import io.minke.proto.SyncSpec;
import io.minke.session.streaming.EngineSpecs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The output of one operator of a graph that is being built. */
record StreamBuilder(GraphBuilder graph, int operator) implements HostObject {
    static final String TYPE_NAME = "DStream";
    private static final int MAX_FORKS = 1000;

    private static final Signature PARALLELIZE = Signature.of(
            "parallelize(columnName, count)",
            "Runs what follows, up to sync, in 1 to 256 branches, split by a hash of the column.");
    private static final Signature SYNC =
            Signature.of("sync()", "Merges the branches, in the order that one branch would have given.");
    private static final Signature FORK =
            Signature.of("fork(count)", "A tuple of streams, each of which has every row.");
    private static final Signature BUFFER = Signature.of(
            "buffer(name, " + TableOptions.FOR_SOURCE + ")",
            "Writes the rows to a stream table, and goes on from that table.");
    private static final Signature SINK = Signature.of(
            "sink(dest, " + TableOptions.FOR_SINK + ")",
            "Writes the rows to a stream table, which is created unless it exists; or calls a function with each append.");
    private static final List<Signature> KEYED = List.of(
            Signature.of(
                    "keyedBuffer(name, keyColumn, " + TableOptions.FOR_SOURCE + ")",
                    "As buffer, on a table that keeps only the first row of each key."),
            Signature.of(
                    "latestKeyedBuffer(name, keyColumn, timeColumn, " + TableOptions.FOR_SOURCE + ")",
                    "As buffer, on a table that takes a row only if it is later than the others of its key."),
            Signature.of(
                    "keyedSink(name, keyColumn, " + TableOptions.FOR_SOURCE + ")",
                    "As sink, on a table that keeps only the first row of each key."),
            Signature.of(
                    "latestKeyedSink(name, keyColumn, timeColumn, " + TableOptions.FOR_SOURCE + ")",
                    "As sink, on a table that takes a row only if it is later than the others of its key."));
    private static final List<Signature> REPLICATED = List.of(
            Signature.of(
                    "haBuffer(name, " + TableOptions.FOR_REPLICATED + ")", "As buffer, on a table in a Raft group."),
            Signature.of(
                    "haKeyedBuffer(name, keyColumn, " + TableOptions.FOR_REPLICATED + ")",
                    "As haBuffer, on a table that keeps only the first row of each key."),
            Signature.of("haSink(name, " + TableOptions.FOR_REPLICATED + ")", "As sink, on a table in a Raft group."),
            Signature.of(
                    "haKeyedSink(name, keyColumn, " + TableOptions.FOR_REPLICATED + ")",
                    "As haSink, on a table that keeps only the first row of each key."));
    private static final Signature SET_ENGINE_NAME = Signature.of(
            "setEngineName(name)", "Names the engine before it. No engine of a live graph may have that name.");

    private static final Signature GET_OUTPUT_SCHEMA =
            Signature.of("getOutputSchema()", "An empty table with the stream's columns.");
    private static final Signature SET_LOCAL_CONFIG_ONCE = Signature.of(
            "setLocalConfigOnce(dict)",
            "The stream with subscription settings of its own, such as where its source starts to read.");

    /** A function sink has no method of its own. */
    private static Stream<EngineKind> kinds() {
        return EngineKind.ALL.stream().filter(kind -> !kind.signature().name().equals(ScriptedKinds.FUNCTION_SINK));
    }

    static List<Signature> signatures() {
        return Stream.of(
                        kinds().map(StreamBuilder::methodOf),
                        Stream.of(
                                PARALLELIZE,
                                SYNC,
                                FORK,
                                BUFFER,
                                SINK,
                                SET_ENGINE_NAME,
                                GET_OUTPUT_SCHEMA,
                                SET_LOCAL_CONFIG_ONCE),
                        KEYED.stream(),
                        REPLICATED.stream(),
                        VariableDeclarations.SIGNATURES.stream())
                .flatMap(Function.identity())
                .toList();
    }

    @Override
    public List<Builtin> methods() {
        List<Builtin> methods = new ArrayList<>();
        kinds().forEach(kind -> methods.add(graph.step(methodOf(kind), arguments -> engine(kind, arguments))));
        methods.add(graph.step(PARALLELIZE, this::parallelize));
        methods.add(graph.step(SYNC, arguments -> graph.add(next().setSync(SyncSpec.getDefaultInstance()), arguments)));
        methods.add(graph.step(
                FORK,
                arguments -> new TupleValue(Collections.nCopies(arguments.integer("count", 1, MAX_FORKS), this))));
        methods.add(graph.step(BUFFER, arguments -> write(arguments, "name")));
        methods.add(graph.step(
                SINK,
                arguments -> arguments.value("dest") instanceof FunctionValue function
                        ? functionSink(function, arguments)
                        : write(arguments, "dest")));
        KEYED.forEach(signature -> methods.add(graph.step(signature, arguments -> write(arguments, "name"))));
        REPLICATED.forEach(signature -> methods.add(graph.step(signature, arguments -> write(arguments, "name"))));
        methods.add(graph.step(SET_ENGINE_NAME, arguments -> {
            graph.nameEngine(operator, arguments.text("name"));
            return this;
        }));
        methods.add(new Builtin(GET_OUTPUT_SCHEMA, arguments -> Value.of(Batch.empty(graph.schemaAfter(operator)))));
        methods.add(graph.step(
                SET_LOCAL_CONFIG_ONCE,
                arguments -> GraphSettings.localStart(arguments.as("dict", DictionaryValue.class, "a dictionary"))
                        .map(latest -> graph.startingAt(operator, latest, arguments))
                        .orElse(this)));
        methods.addAll(graph.declarations(this));
        return methods;
    }

    private Value functionSink(FunctionValue function, Arguments arguments) {
        for (Parameter parameter :
                SINK.parameters().subList(1, SINK.parameters().size())) {
            if (arguments.has(parameter.name())) {
                throw new DataException("sink: " + parameter.name() + " is for a table, but dest is a function");
            }
        }
        return graph.add(
                next().setEngine(EngineSpecs.of(ScriptedKinds.FUNCTION_SINK, Map.of("func", function))), arguments);
    }

    /** A timer's method takes the arguments of its function one by one, and its engine takes them as a tuple. */
    private static Arguments withArgumentsAsTuple(EngineKind timer, Arguments call) {
        return new Arguments(
                timer.signature(),
                Invocation.of(List.of(call.value("interval"), call.value("func"), new TupleValue(call.from(2)))),
                call.context());
    }

    private static boolean isTimer(EngineKind kind) {
        return kind.signature().name().equals(ScriptedKinds.TIMER);
    }

    private Value engine(EngineKind kind, Arguments arguments) {
        Map<String, Value> values =
                kind.graphArguments(isTimer(kind) ? withArgumentsAsTuple(kind, arguments) : arguments);
        boolean callsBack = values.remove("callback") != null;
        OperatorSpec.Builder added =
                next().setEngine(EngineSpecs.of(kind.signature().name(), values));
        if (kind.isJoin()) {
            if (!(arguments.value("rightStream") instanceof StreamBuilder right) || right.graph != graph) {
                throw arguments.wrong("rightStream", "a stream of the same graph");
            }
            added.addInputs(right.operator);
        }
        StreamBuilder results = graph.add(added, arguments);
        if (callsBack) {
            results.callBack(arguments);
        }
        return results;
    }

    /** A rule engine's callback is a function sink beside its results, which hands on one row at a time. */
    private void callBack(Arguments arguments) {
        FunctionValue eachRow = (FunctionValue) PortableCode.read(
                "(def(callback, rows) { for (row in til(size(rows))) { callback(rows[row:(row + 1)]) } })");
        Value sink = new PartialFunction(eachRow, List.of(arguments.function("callback")), Map.of());
        graph.add(next().setEngine(EngineSpecs.of(ScriptedKinds.FUNCTION_SINK, Map.of("func", sink))), arguments);
    }

    private static Signature methodOf(EngineKind kind) {
        Signature own = kind.signature();
        if (isTimer(kind)) {
            return Signature.of(own.toString().replace("[args]", "..."), own.summary());
        }
        return kind.isJoin() ? Signature.of(own.toString().replaceFirst("\\(", "(rightStream, "), own.summary()) : own;
    }

    private Value parallelize(Arguments arguments) {
        ParallelizeSpec.Builder split = ParallelizeSpec.newBuilder()
                .setColumn(arguments.text("columnName"))
                .setCount(arguments.integer("count", 1, GraphPlanner.MAX_BRANCHES));
        return graph.add(next().setParallelize(split), arguments);
    }

    private Value write(Arguments arguments, String nameParameter) {
        String name = arguments.text(nameParameter);
        SourceSpec.Builder table =
                TableOptions.keyed(HistoryNames.isHistorical(name) ? name : graph.tableName(name), arguments);
        SinkSpec.Builder sink = SinkSpec.newBuilder()
                .setTable(table.getTable())
                .setRetentionMinutes(table.getRetentionMinutes())
                .setRaftGroup(table.getRaftGroup())
                .setCacheSize(table.getCacheSize())
                .addAllKeyColumns(table.getKeyColumnsList())
                .addAllTimeColumns(table.getTimeColumnsList());
        return graph.add(next().setSink(sink), arguments);
    }

    private OperatorSpec.Builder next() {
        return OperatorSpec.newBuilder().addInputs(operator);
    }

    @Override
    public String typeName() {
        return TYPE_NAME;
    }

    @Override
    public String display() {
        return TYPE_NAME + " of " + graph.display();
    }
}
