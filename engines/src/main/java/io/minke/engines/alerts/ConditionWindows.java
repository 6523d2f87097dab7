package io.minke.engines.alerts;

import io.minke.columnar.Batch;
import io.minke.columnar.BatchCollector;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.columnar.keys.KeyTable;
import io.minke.columnar.keys.Records;
import io.minke.engines.BadRowException;
import io.minke.engines.Engine;
import io.minke.engines.EngineKind;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.LatestRows;
import io.minke.engines.parts.Metric;
import io.minke.functions.Signature;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Arguments;
import io.minke.language.value.Invocation;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** An anomaly engine's windows, which a time-series engine computes, and each key's aggregates from its last one. */
final class ConditionWindows {
    final Engine engine;
    /** The columns that follow the input's for the conditions of rows. */
    final Schema aggregates;
    /** Where the windows' own conditions start among their columns. */
    final int firstCondition;

    private final int firstAggregate;
    private final Records records;
    private final LatestRows latest;
    /** While a block is read: the position of the key's last window among those that the block has closed, or -1. */
    private final Records.IntField justClosed;

    private final BatchCollector collector;
    private final long[] positions = LongStream.range(0, KeyTable.BLOCK_ROWS).toArray();
    private int[] closers = new int[KeyTable.BLOCK_ROWS];
    private int closedCount;

    ConditionWindows(Arguments arguments, Schema input, Conditions conditions, KeyColumns keys) {
        if (!arguments.has("windowSize") || !arguments.has("step")) {
            throw EngineArguments.refusal(arguments, "a condition with an aggregate needs windowSize and step");
        }
        engine = timeSeries(arguments, input, conditions.windowMetrics());
        Schema windows = engine.outputSchema();
        firstAggregate = 1 + keys.columns().length;
        firstCondition = firstAggregate + conditions.aggregates.size();
        for (int index = 0; index < conditions.ofWindows.size(); index++) {
            DataType type = windows.type(firstCondition + index);
            if (type != DataType.BOOL) {
                throw new ScriptException(
                        conditions.ofWindows.get(index).test().item().span(),
                        "a condition must be true or false, but this is " + type,
                        "compare it with something");
            }
        }
        aggregates = new Schema(windows.fields().subList(firstAggregate, firstCondition));
        records = keys.table().records();
        latest = new LatestRows(aggregates, keys.table());
        justClosed = records.declareInt("window just closed", -1);
        collector = new BatchCollector(windows, false);
    }

    /** It has this engine's name, for its messages. */
    private static Engine timeSeries(Arguments arguments, Schema input, List<Metric> metrics) {
        Map<String, Value> values = new LinkedHashMap<>();
        for (String parameter : List.of("windowSize", "step", "timeColumn", "keyColumn", "roundTime")) {
            values.put(parameter, arguments.value(parameter));
        }
        values.put(
                "metrics",
                new TupleValue(metrics.stream()
                        .map(metric -> new MetacodeValue(metric.item().span(), metric.item(), metric.closure()))
                        .toList()));
        Signature own = EngineKind.TIME_SERIES.signature();
        Signature renamed = Signature.of(
                own.toString().replace(own.name(), arguments.signature().name()), own.summary());
        return EngineKind.TIME_SERIES.create(
                new Arguments(renamed, new Invocation(List.of(), values, List.of(), null), arguments.context()), input);
    }

    /** Takes a block, and returns the windows that it closes: time, keys, aggregates, conditions. */
    Batch take(Batch block, long[] causes) {
        closedCount = 0;
        try {
            engine.accept(block, positions, this::collect);
        } catch (BadRowException bad) {
            BadRowException ofCause = new BadRowException(causes[(int) bad.label()], String.valueOf(bad.getMessage()));
            throw bad.isInResult() ? ofCause.ofResult() : ofCause;
        }
        return collector.take();
    }

    Batch closeAll() {
        engine.closeWindows((windows, causes) -> collector.add(windows));
        return collector.take();
    }

    private void collect(Batch windows, long[] rows) {
        collector.add(windows);
        if (closers.length < closedCount + windows.rowCount()) {
            closers = Arrays.copyOf(closers, 2 * closers.length);
        }
        for (int window = 0; window < windows.rowCount(); window++) {
            closers[closedCount++] = (int) rows[window];
        }
    }

    /** The row of the last block that closed a window, which is of the window's key. */
    int closerOf(int window) {
        return closers[window];
    }

    /**
     * For each row of the last block, the aggregates of its key's last window.
     *
     * @param known is told which rows have such a window
     */
    Batch aggregatesFor(int[] slots, int count, Batch closed, boolean[] known) {
        int[] places = new int[count];
        int[] sources = new int[count];
        for (int row = 0, window = 0; row < count; row++) {
            for (; window < closedCount && closers[window] == row; window++) {
                records.setInt(slots[row], justClosed, window);
            }
            int recent = records.getInt(slots[row], justClosed);
            places[row] = latest.placeOf(slots[row]);
            sources[row] = recent < 0 ? row : count + recent;
            known[row] = recent >= 0 || places[row] >= 0;
        }
        Batch before = latest.view();
        Batch fresh = Batch.generate(aggregates, column -> closed.column(firstAggregate + column));
        Batch results = Batch.generate(aggregates, column -> {
            Column kept = before.column(column).gatherOrNull(places);
            return closedCount == 0
                    ? kept
                    : Column.concat(kept.type(), List.of(kept, fresh.column(column)))
                            .gather(sources, count);
        });
        remember(fresh, slots);
        return results;
    }

    private void remember(Batch fresh, int[] slots) {
        for (int from = 0; from < closedCount; from += KeyTable.BLOCK_ROWS) {
            int to = Math.min(closedCount, from + KeyTable.BLOCK_ROWS);
            int[] owners =
                    Arrays.stream(closers, from, to).map(row -> slots[row]).toArray();
            latest.put(fresh.slice(from, to), owners);
            Arrays.stream(owners).forEach(slot -> records.setInt(slot, justClosed, -1));
        }
    }

    void writeTo(DataOutput out) throws IOException {
        engine.writeState(out);
        if (aggregates.size() > 0) {
            latest.writeTo(out);
        }
    }

    void readFrom(DataInput in) throws IOException {
        engine.readState(in);
        if (aggregates.size() > 0) {
            latest.readFrom(in);
        }
    }
}
