package io.minke.session.streaming;

import io.minke.columnar.Casts;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.language.syntax.Printer;
import io.minke.planner.QualifiedName;
import io.minke.proto.GraphSpec;
import io.minke.proto.OperatorSpec;
import io.minke.proto.SinkSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The graph that runs engines with a {@code raftGroup}: a source, then each engine with a map that shapes its results, then a
 * sink. Clusters store such graphs, and any process reads the engines back from them.
 */
final class EngineGraphs {
    private EngineGraphs() {}

    /** The number of an engine's operator, from its place in its cascade. */
    static int operatorOf(int index) {
        return 2 * index + 1;
    }

    /**
     * All but the source, which a subscription adds. The graph has the name of the first engine.
     *
     * @param handedOn for each engine but the last, which of its columns the next one takes
     */
    static GraphSpec withoutSource(
            List<EngineDefinition> definitions, List<List<Integer>> handedOn, ClusterRows output) {
        QualifiedName name = new QualifiedName(StoredTables.CATALOG, QualifiedName.Kind.GRAPH, definitions.get(0).name);
        GraphSpec.Builder graph = GraphSpec.newBuilder().setName(name.toString());
        for (int index = 0; index < definitions.size(); index++) {
            EngineDefinition definition = definitions.get(index);
            Map<String, String> scripts = EngineSpecs.scriptsOf(definition.arguments);
            Schema results = definition.kind.create(scripts, definition.input).outputSchema();
            String shaping = index == handedOn.size()
                    ? renaming(results, output.schema())
                    : renaming(
                            new Schema(handedOn.get(index).stream()
                                    .map(results.fields()::get)
                                    .toList()),
                            definitions.get(index + 1).input);
            append(graph)
                    .setEngine(EngineSpecs.ofScripts(definition.kind.signature().name(), scripts));
            append(graph).setEngine(EngineSpecs.ofScripts("map", Map.of("func", shaping)));
        }
        append(graph).setSink(SinkSpec.newBuilder().setTable(output.name()));
        return graph.build();
    }

    /** A new operator that the last one feeds, numbered as it will be once the source is in front. */
    private static OperatorSpec.Builder append(GraphSpec.Builder graph) {
        int last = graph.getOperatorsCount();
        return graph.addOperatorsBuilder().addInputs(last);
    }

    /** A graph's sink goes by names, and a classic engine's output by position. */
    private static String renaming(Schema results, Schema table) {
        DeclaredTypes.requireExact(results, "the engine gives", table, "outputTable");
        StringJoiner items = new StringJoiner(", ", "msg -> select ", " from msg");
        for (int column = 0; column < table.size(); column++) {
            DataType from = results.type(column);
            DataType to = table.type(column);
            if (!(from.isText() && to.isText()) && Casts.commonType(from, to).orElse(from) != to) {
                throw new DataException("with raftGroup, the column '" + table.name(column)
                        + "' of outputTable must hold every " + from + ", but it is " + to);
            }
            items.add("cast(" + Printer.identifier(results.name(column)) + ", " + to + ") as "
                    + Printer.identifier(table.name(column)));
        }
        return items.toString();
    }

    static boolean isOne(GraphSpec spec) {
        int count = spec.getOperatorsCount();
        return count >= 4
                && count % 2 == 0
                && IntStream.iterate(1, operator -> operator < count - 1, operator -> operator + 2)
                        .allMatch(operator -> spec.getOperators(operator).hasEngine()
                                && spec.getOperators(operator + 1)
                                        .getEngine()
                                        .getKind()
                                        .equals("map"));
    }

    /** The engines of such a graph, whose source has these columns. */
    static List<EngineDefinition> enginesOf(GraphSpec spec, Schema source) {
        String first = spec.getName().substring(spec.getName().lastIndexOf('.') + 1);
        List<EngineDefinition> engines = new ArrayList<>();
        Schema input = source;
        for (int index = 0; operatorOf(index) < spec.getOperatorsCount() - 1; index++) {
            if (index > 0) {
                int previous = operatorOf(index - 1);
                input = outputOf(spec, previous + 1, outputOf(spec, previous, input));
            }
            // A cascade's engines are named by one prefix and their places.
            String name = index == 0 ? first : first.substring(0, first.length() - 1) + index;
            engines.add(EngineDefinition.of(
                    name, spec.getOperators(operatorOf(index)).getEngine(), input));
        }
        return engines;
    }

    private static Schema outputOf(GraphSpec spec, int operator, Schema input) {
        return EngineSpecs.compile(spec.getOperators(operator).getEngine(), input)
                .outputSchema();
    }
}
