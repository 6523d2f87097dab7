package io.minke.session.streaming;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.engines.EngineRunner;
import io.minke.engines.joins.CheckTimes;
import io.minke.engines.joins.Join;
import io.minke.engines.joins.JoinTables;
import io.minke.engines.joins.Side;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Arguments;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A join engine, or one of its two inputs. Only an input takes rows. */
final class LocalJoin implements HostedEngine {
    private final LocalEngine engine;
    private final Map<Side, LocalJoin> inputs;
    private final Schema schema;
    /** Null for the join as a whole. */
    private final @Nullable Side side;

    private final @Nullable UnaryOperator<Batch> entrance;
    private volatile @Nullable Future<?> nextReading;
    private volatile boolean dropped;

    private LocalJoin(
            LocalEngine engine,
            Map<Side, LocalJoin> inputs,
            Schema schema,
            @Nullable Side side,
            @Nullable UnaryOperator<Batch> entrance) {
        this.side = side;
        this.engine = engine;
        this.inputs = inputs;
        this.schema = schema;
        this.entrance = entrance;
    }

    static JoinTables tablesOf(Streaming streaming, Arguments call) {
        return new JoinTables(
                call.table("leftTable").schema(),
                namesOf(streaming, call, "leftTable"),
                rightTable(call).schema(),
                namesOf(streaming, call, "rightTable"));
    }

    private static List<String> namesOf(Streaming streaming, Arguments call, String parameter) {
        Value table = call.value(parameter);
        Stream<String> shared = streaming.names().stream().filter(name -> streaming.get(name) == table);
        return Stream.of(
                        call.namesIn(parameter).stream(),
                        shared,
                        StreamTable.of(table).flatMap(streaming::nameOf).stream())
                .flatMap(names -> names)
                .toList();
    }

    private static TableValue rightTable(Arguments call) {
        if (!(call.value("rightTable") instanceof MetacodeValue query) || !call.takes("checkTimes")) {
            return call.table("rightTable");
        }
        if (call.context().evaluate(query) instanceof TableValue table) {
            return table;
        }
        throw call.wrong("rightTable", "a table, or metacode that gives one");
    }

    static LocalJoin create(
            Streaming streaming, EngineDefinition definition, Join join, JoinTables tables, Arguments call) {
        LocalEngine engine = new LocalEngine(streaming, definition, join, call, null);
        Map<Side, LocalJoin> inputs = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            Schema columns = tables.schema(side);
            DeclaredTypes declared = new DeclaredTypes(
                    columns,
                    side == Side.LEFT ? "leftTable" : "rightTable",
                    warning -> streaming.surroundings.warn("the engine " + definition.name + ": " + warning));
            EngineRunner runner = new EngineRunner(join.entrance(side, columns));
            inputs.put(side, new LocalJoin(engine, inputs, columns, side, rows -> runner.step(declared.fit(rows), 0)));
        }
        LocalJoin whole = new LocalJoin(engine, inputs, tables.left(), null, null);
        if (call.gives("checkTimes")) {
            whole.readRightTable(join, call);
            whole.readRightTableLater(streaming, join, call);
        }
        return whole;
    }

    private void readRightTable(Join join, Arguments call) {
        TableValue table = rightTable(call);
        Batch rows = table.remote()
                .map(remote -> Batch.concat(remote.schema(), remote.read()))
                .orElseGet(table::toBatch);
        synchronized (engine) {
            Batch fitted = input(Side.RIGHT).enter(rows);
            join.forgetRightRows();
            engine.append(Side.RIGHT, fitted, OptionalLong.empty());
        }
    }

    private void readRightTableLater(Streaming streaming, Join join, Arguments call) {
        nextReading = streaming.engines().after(CheckTimes.of(call).millisAfter(engine.now()), () -> {
            try {
                readRightTable(join, call);
            } catch (DataException | ScriptException failure) {
                if (!dropped) {
                    streaming.surroundings.onFailure("the engine " + definition().name
                            + " could not read its rightTable: " + failure.getMessage());
                }
            }
            if (!dropped) {
                readRightTableLater(streaming, join, call);
            }
        });
    }

    LocalJoin input(Side side) {
        return requireNonNull(inputs.get(side));
    }

    private Batch enter(Batch rows) {
        if (entrance == null) {
            throw new DataException("the engine " + definition().name
                    + " has two inputs; use appendForJoin, getLeftStream or getRightStream");
        }
        try {
            return entrance.apply(rows);
        } catch (DataException unfit) {
            throw new DataException("cannot append to the engine " + definition().name + ": " + unfit.getMessage());
        }
    }

    @Override
    public void append(Batch rows) {
        take(rows, OptionalLong.empty());
    }

    @Override
    public void append(Batch rows, long lastOffset) {
        take(rows, OptionalLong.of(lastOffset));
    }

    private void take(Batch rows, OptionalLong lastOffset) {
        synchronized (engine) {
            Batch entered = enter(rows);
            engine.append(requireNonNull(side), entered, lastOffset);
        }
    }

    @Override
    public void checkStart(long offset) {
        if (side != null) {
            engine.checkStart(side, offset);
        }
    }

    @Override
    public void warmUp(Batch rows) {
        synchronized (engine) {
            engine.warmUp(enter(rows));
        }
    }

    @Override
    public void start() {
        engine.start();
    }

    @Override
    public EngineDefinition definition() {
        return engine.definition();
    }

    @Override
    public Status status() {
        return side == null ? engine.status() : engine.status(side);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Batch> read() {
        return List.of(Batch.empty(schema));
    }

    @Override
    public List<Value> held() {
        return engine.held();
    }

    @Override
    public void drop() {
        dropped = true;
        Optional.ofNullable(nextReading).ifPresent(reading -> reading.cancel(false));
        engine.drop();
    }
}
