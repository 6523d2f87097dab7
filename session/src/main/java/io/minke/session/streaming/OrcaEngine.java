package io.minke.session.streaming;

import io.grpc.Status;
import io.minke.client.ClusterClient;
import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.columnar.Spelling;
import io.minke.engines.Command;
import io.minke.engines.Engine;
import io.minke.engines.EngineRunner;
import io.minke.language.portable.PortableCode;
import io.minke.planner.QualifiedName;
import io.minke.proto.ControlAction;
import io.minke.proto.EngineCommand;
import io.minke.proto.GraphDescription;
import io.minke.proto.GraphStatus;
import io.minke.proto.OperatorSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * A named engine of a running graph. What it is told goes into the graph's order log, where it would fail at every replay if it
 * failed at all. So it is first tried here, on a fresh engine.
 */
public final class OrcaEngine implements HostedEngine {
    /** One entry of an order log. */
    private static final long MOST_BYTES = 1 << 20;

    private final ClusterClient client;
    private final GraphDescription graph;
    private final int operator;
    private final EngineDefinition definition;

    private OrcaEngine(ClusterClient client, GraphDescription graph, int operator) {
        this.client = client;
        this.graph = graph;
        this.operator = operator;
        OperatorSpec spec = graph.getSpec().getOperators(operator);
        definition = EngineDefinition.of(
                spec.getEngine().getName(),
                spec.getEngine(),
                Schemas.of(graph.getOperators(spec.getInputs(0)).getColumnsList()));
    }

    /** By its full name. */
    public static OrcaEngine named(ClusterClient client, String name) {
        List<String> known = new ArrayList<>();
        for (GraphDescription graph : client.describeGraphs(client.listGraphs(""))) {
            if (graph.getInfo().getStatus() != GraphStatus.GRAPH_STATUS_DESTROYED) {
                List<String> names = graph.getSpec().getOperatorsList().stream()
                        .map(operator -> operator.getEngine().getName())
                        .toList();
                int operator = names.stream().map(QualifiedName::key).toList().indexOf(QualifiedName.key(name));
                if (operator >= 0) {
                    return new OrcaEngine(client, graph, operator);
                }
                names.stream().filter(other -> !other.isEmpty()).forEach(known::add);
            }
        }
        throw new DataException("no graph has an engine named " + name + Spelling.hint(name, known));
    }

    public String graphName() {
        return graph.getInfo().getName();
    }

    private Engine trial() {
        if (definition.kind.isJoin()) {
            throw new DataException(
                    "the engine " + definition.name + " is a join, which takes only the rows of its inputs");
        }
        return definition.kind.create(definition.arguments, definition.input, PortableCode.sandbox());
    }

    @Override
    public void warmUp(Batch given) {
        Batch rows = Fitting.fit(given, definition.input);
        new EngineRunner(trial()).warmUp(rows, System.currentTimeMillis());
        int most = (int) Math.max(1, rows.rowCount() * MOST_BYTES / Math.max(MOST_BYTES, rows.byteSize()));
        for (int from = 0; from < rows.rowCount(); from += most) {
            send(ControlAction.newBuilder()
                    .setWarmUp(TableMethods.encode(rows.slice(from, Math.min(rows.rowCount(), from + most)))));
        }
    }

    @Override
    public void obey(Command command) {
        List<String> scripts =
                command.arguments().stream().map(PortableCode::write).toList();
        trial().obey(new Command(
                command.name(), scripts.stream().map(PortableCode::read).toList()));
        send(ControlAction.newBuilder()
                .setCommand(EngineCommand.newBuilder().setName(command.name()).addAllArguments(scripts)));
    }

    private void send(ControlAction.Builder action) {
        client.control(graphName(), action.setOperator(operator));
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
        throw refusal("getStreamGraphEngineStat has its figures, and the graph's checkpoints its state");
    }

    @Override
    public List<Batch> read() {
        throw refusal("query a table that it writes");
    }

    @Override
    public void append(Batch rows) {
        throw refusal("append to the graph's source");
    }

    @Override
    public void append(Batch rows, long lastOffset) {
        append(rows);
    }

    @Override
    public void drop() {
        throw refusal("drop the graph");
    }

    private DataException refusal(String advice) {
        return new DataException("the engine " + definition.name + " is part of a graph; " + advice);
    }
}
