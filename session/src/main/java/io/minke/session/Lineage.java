package io.minke.session;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.engines.ScriptedKinds;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.engines.scripted.TimerEngine;
import io.minke.language.value.Builtin;
import io.minke.language.value.Value;
import io.minke.planner.QualifiedName;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphSpec;
import io.minke.proto.GraphStatus;
import io.minke.proto.OperatorSpec;
import io.minke.proto.TableDescription;
import io.minke.proto.TableInfo;
import io.minke.session.streaming.EngineSpecs;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** {@code getOrcaDataLineage}: where the rows of a table come from in one graph. */
final class Lineage {
    private record Node(boolean isTable, Set<String> parents) {}

    private final Map<String, Node> nodes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Lineage(GraphSpec graph) {

        // For each operator: the node whose rows come out of it.
        List<String> givers = new ArrayList<>();
        for (OperatorSpec operator : graph.getOperatorsList()) {
            List<String> parents =
                    operator.getInputsList().stream().map(givers::get).toList();
            String kind = Topology.kindOf(operator);
            String name = Topology.nameOf(operator).isEmpty() ? kind + "_" + givers.size() : Topology.nameOf(operator);
            boolean isAside = kind.equals(ScriptedKinds.TIMER) || kind.equals(ScriptedKinds.FUNCTION_SINK);
            if (!operator.hasParallelize() && !operator.hasSync()) {
                add(name, !operator.hasEngine(), kind.equals(ScriptedKinds.TIMER) ? List.of() : parents);
            }
            if (isAside) {
                tableOf(graph, scripted(operator)).ifPresent(table -> add(table, true, List.of(name)));
            }
            givers.add(isAside || operator.hasParallelize() || operator.hasSync() ? parents.get(0) : name);
        }
    }

    static Builtin builtin(ClusterSession session) {
        return Builtin.of(
                "getOrcaDataLineage(name)",
                "JSON: for a stream table, what feeds it in each graph, dropped ones too; for a timerEngine, the types that its function takes and gives.",
                arguments -> Value.of(describe(session, arguments.text("name"))));
    }

    private static String describe(ClusterSession session, String name) {
        List<GraphDescription> graphs =
                session.client().describeGraphs(session.client().listGraphs(""));
        List<TableInfo> tables = session.client().tables("").stream()
                .map(TableDescription::getTable)
                .toList();
        if (!QualifiedName.key(name).contains("." + QualifiedName.Kind.ENGINE.schema() + ".")) {
            String table = tables.stream()
                    .filter(known -> Long.toString(known.getId()).equals(name))
                    .map(TableInfo::getName)
                    .findFirst()
                    .orElseGet(() -> session.tableName(name));
            if (tables.stream().anyMatch(known -> known.getName().equalsIgnoreCase(table))
                    || graphs.stream().anyMatch(graph -> new Lineage(graph.getSpec()).nodes.containsKey(table))) {
                return ofTable(table, graphs);
            }
        }
        String engine = name.contains(".")
                ? name
                : QualifiedName.parse(
                                name,
                                QualifiedName.Kind.ENGINE,
                                session.catalog().orElse(null))
                        .toString();
        for (GraphDescription graph : graphs) {
            for (OperatorSpec operator :
                    isDeleted(graph) ? List.<OperatorSpec>of() : graph.getSpec().getOperatorsList()) {
                if (operator.getEngine().getKind().equals(ScriptedKinds.TIMER)
                        && operator.getEngine().getName().equalsIgnoreCase(engine)) {
                    TimerEngine timer = (TimerEngine) scripted(operator);
                    return TimerLineage.describe(timer, graph.getSpec(), tableOf(graph.getSpec(), timer), session);
                }
            }
        }
        throw new DataException("there is no stream table or timerEngine named " + name);
    }

    private static boolean isDeleted(GraphDescription graph) {
        return graph.getInfo().getStatus() == GraphStatus.GRAPH_STATUS_DESTROYED;
    }

    private static String ofTable(String table, List<GraphDescription> graphs) {
        return GraphJson.text(json -> {
            json.writeStartObject();
            for (GraphDescription graph : graphs) {
                Lineage lineage = new Lineage(graph.getSpec());
                if (lineage.nodes.containsKey(table)) {
                    json.writeObjectFieldStart(Long.toString(graph.getInfo().getId()));
                    json.writeStringField("fqn", graph.getInfo().getName());
                    json.writeBooleanField("isDeleted", isDeleted(graph));
                    lineage.writeUpstream(table, json);
                    json.writeEndObject();
                }
            }
            json.writeEndObject();
        });
    }

    private void add(String name, boolean isTable, List<String> parents) {
        nodes.computeIfAbsent(name, unused -> new Node(isTable, new LinkedHashSet<>()))
                .parents
                .addAll(parents);
    }

    private void writeUpstream(String table, JsonGenerator json) throws IOException {
        Set<String> reached = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Deque<String> next = new ArrayDeque<>(List.of(table)); !next.isEmpty(); ) {
            String name = next.remove();
            if (reached.add(name)) {
                next.addAll(requireNonNull(nodes.get(name)).parents);
            }
        }
        for (Map.Entry<String, Node> entry : nodes.entrySet()) {
            if (reached.contains(entry.getKey())) {
                Node node = entry.getValue();
                json.writeObjectFieldStart(entry.getKey());
                json.writeBooleanField("isRoot", node.parents.isEmpty());
                json.writeBooleanField("isTable", node.isTable);
                json.writeBooleanField("isEngine", !node.isTable);
                json.writeFieldName("parents");
                json.writeArray(node.parents.toArray(String[]::new), 0, node.parents.size());
                json.writeEndObject();
            }
        }
    }

    /** A timer or a function sink, which is not run, so any columns will do for its input. */
    private static ScriptedEngine scripted(OperatorSpec operator) {
        return (ScriptedEngine)
                EngineSpecs.compile(operator.getEngine(), new Schema(List.of(new Field("any", DataType.BOOL))));
    }

    private static Optional<String> tableOf(GraphSpec graph, ScriptedEngine engine) {
        String catalog = QualifiedName.parse(graph.getName(), QualifiedName.Kind.GRAPH, null)
                .catalog();
        return engine.appendsTo()
                .map(table -> QualifiedName.parse(table, QualifiedName.Kind.TABLE, catalog)
                        .toString());
    }
}
