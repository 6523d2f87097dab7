package io.minke.engines.alerts;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Nulls;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.KeyTable;
import io.minke.columnar.keys.Records;
import io.minke.engines.BadRowException;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.RowTimes;
import io.minke.engines.parts.Timekeeper;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Program;
import io.minke.functions.ProgramBuilder;
import io.minke.functions.Register;
import io.minke.language.compiler.MetricCompiler;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row for each condition that is met. A row's own anomalies follow those of the windows that it closes. If there
 * are windows, a row that is earlier than its key's last is late.
 */
public final class AnomalyEngine implements Engine {
    private final Schema input;
    private final RowTimes times;
    private final KeyColumns keys;
    private final Timekeeper timekeeper;
    private final Records.LongField lastTime;
    private final Conditions conditions;
    private final @Nullable ConditionWindows windows;
    /** The input's columns, and then the aggregates. */
    private final Schema widened;

    private final SymbolDictionary dictionary = new SymbolDictionary();
    private final List<Register> tests;
    private final Program program;
    private final Schema outputSchema;
    private final Alerts alerts;
    private final int[] timely = new int[KeyTable.BLOCK_ROWS];
    private final long[] timelyCauses = new long[KeyTable.BLOCK_ROWS];
    private final boolean[] hasWindow = new boolean[KeyTable.BLOCK_ROWS];

    public AnomalyEngine(Arguments arguments, Schema input) {
        EngineArguments.checkHints(arguments);
        this.input = input;
        times = new RowTimes(arguments, input, false);
        for (String length : List.of("windowSize", "step")) {
            if (arguments.has(length)) {
                times.length(arguments, length, 1);
            }
        }
        arguments.bool("roundTime");
        keys = new KeyColumns(arguments, input);
        timekeeper = new Timekeeper(keys, times);
        lastTime = keys.table().records().declareLong("last time", Nulls.LONG);
        conditions = new Conditions(arguments, input);
        windows =
                conditions.windowMetrics().isEmpty() ? null : new ConditionWindows(arguments, input, conditions, keys);
        widened = windows == null
                ? input
                : new Schema(Stream.concat(input.fields().stream(), windows.aggregates.fields().stream())
                        .toList());
        ProgramBuilder builder = new ProgramBuilder(widened, keys.table().records(), dictionary);
        MetricCompiler compiler = new MetricCompiler(
                builder, ColumnFunction.Kind.STATEFUL, arguments.signature().name(), arguments.context());
        tests = conditions.ofRows.stream()
                .map(condition -> compiler.condition(
                        condition.test().value(), condition.test().closure()))
                .toList();
        program = builder.build(tests);
        List<Field> findings = List.of(new Field("type", DataType.INT), new Field("metric", DataType.STRING));
        outputSchema = EngineArguments.outputSchema(arguments, times, keys, findings);
        alerts = new Alerts(outputSchema, conditions.texts);
    }

    @Override
    public void accept(Batch block, long[] causes, Output output) {
        keys.lookUp(block, program.slots());
        long[] read = times.read(block, 0);
        int count = windows == null ? block.rowCount() : keepTimely(block, read, causes);
        if (count == block.rowCount()) {
            check(block, read, causes, output);
        } else if (count > 0) {
            check(block.gather(timely, count), read, timelyCauses, output);
        }
    }

    /** Moves the slots and times of the rows that are not late to the front, and returns how many there are. */
    private int keepTimely(Batch block, long[] read, long[] causes) {
        Records records = keys.table().records();
        int[] slots = program.slots();
        int count = 0;
        for (int row = 0; row < block.rowCount(); row++) {
            long time = read[row];
            if (time != Nulls.LONG) {
                timekeeper.note(time, block, row);
            }
            if (time == Nulls.LONG || time < records.getLong(slots[row], lastTime)) {
                timekeeper.leaveOut(time, block, row);
            } else {
                records.setLong(slots[row], lastTime, time);
                slots[count] = slots[row];
                read[count] = time;
                timelyCauses[count] = causes[row];
                timely[count++] = row;
            }
        }
        return count;
    }

    private void check(Batch block, long[] read, long[] causes, Output output) {
        Batch closed = windows == null ? block.slice(0, 0) : windows.take(block, causes);
        Batch rows = widen(block, closed);
        BadRowException.run(program, rows, causes);
        Column[] truths = tests.stream().map(test -> Program.result(test, rows)).toArray(Column[]::new);
        alerts.begin(Arrays.stream(keys.columns()), block);
        for (int row = 0, window = 0; row < block.rowCount(); row++) {
            for (; windows != null && window < closed.rowCount() && windows.closerOf(window) == row; window++) {
                checkWindow(closed, window, row, causes[row], output);
            }
            for (int test = 0; test < truths.length; test++) {
                if (truths[test].ints()[truths[test].offset() + row] > 0) {
                    Conditions.OfRow condition = conditions.ofRows.get(test);
                    if (hasWindow[row] || !condition.needsWindow()) {
                        alerts.add(row, read[row], condition.number(), causes[row], output);
                    }
                }
            }
        }
        alerts.flush(output);
    }

    private Batch widen(Batch block, Batch closed) {
        if (windows == null || conditions.aggregates.isEmpty()) {
            return block;
        }
        Batch aggregates = windows.aggregatesFor(program.slots(), block.rowCount(), closed, hasWindow);
        return Batch.generate(
                widened,
                column -> column < input.size() ? block.column(column) : aggregates.column(column - input.size()));
    }

    private void checkWindow(Batch closed, int window, int keyRow, long cause, Output output) {
        int column = Objects.requireNonNull(windows).firstCondition;
        for (Conditions.OfWindow condition : conditions.ofWindows) {
            if (closed.column(column++).getLong(window) > 0) {
                alerts.add(keyRow, closed.column(0).getLong(window), condition.number(), cause, output);
            }
        }
    }

    @Override
    public void closeWindows(Output output) {
        if (windows != null) {
            Batch closed = windows.closeAll();
            alerts.begin(IntStream.rangeClosed(1, keys.columns().length), closed);
            for (int window = 0; window < closed.rowCount(); window++) {
                checkWindow(closed, window, window, Output.NO_CAUSE, output);
            }
            alerts.flush(output);
        }
    }

    @Override
    public Schema outputSchema() {
        return outputSchema;
    }

    @Override
    public BitSet columnsRead() {
        BitSet columns = program.columnsRead();
        Stream.of(
                        tests.stream().mapToInt(Register::inputColumn),
                        Arrays.stream(times.columns()),
                        Arrays.stream(keys.columns()))
                .flatMapToInt(some -> some)
                .filter(column -> column >= 0)
                .forEach(columns::set);
        if (windows != null) {
            columns.or(windows.engine.columnsRead());
        }
        return columns.get(0, input.size());
    }

    @Override
    public int outputColumnOf(int inputColumn) {
        return keys.placeAfterTime(inputColumn);
    }

    @Override
    public Optional<String> obstacleToSplitting(int column) {
        return keys.obstacleToSplitting(column);
    }

    @Override
    public Optional<Broadcast> broadcast() {
        return windows == null ? Optional.empty() : windows.engine.broadcast();
    }

    /** Another key's row can align the windows, and closes none. */
    @Override
    public void overhear(Batch block, long[] causes, Output output) {
        if (windows != null) {
            windows.engine.overhear(block, causes, output);
        }
    }

    @Override
    public int tieColumns() {
        return windows == null ? 0 : windows.engine.tieColumns();
    }

    @Override
    public void leaveOutFailedResults(boolean leaveOut) {
        if (windows != null) {
            windows.engine.leaveOutFailedResults(leaveOut);
        }
    }

    /** The windows get no late rows, so theirs are the results that were skipped. */
    @Override
    public Figures figures() {
        Figures ofWindows = windows == null ? new Figures(0, 0, 0) : windows.engine.figures();
        return new Figures(
                timekeeper.lateRows() + ofWindows.lateRows(),
                keys.table().records().size(),
                keys.table().byteSize() + ofWindows.stateBytes());
    }

    @Override
    public List<String> takeWarnings() {
        List<String> ofWindows = windows == null ? List.of() : windows.engine.takeWarnings();
        return Stream.concat(timekeeper.takeWarnings().stream(), ofWindows.stream())
                .distinct()
                .toList();
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        dictionary.writeTo(out);
        timekeeper.writeTo(out);
        keys.table().writeTo(out);
        if (windows != null) {
            windows.writeTo(out);
        }
    }

    @Override
    public void readState(DataInput in) throws IOException {
        dictionary.readFrom(in);
        timekeeper.readFrom(in);
        keys.table().readFrom(in);
        if (windows != null) {
            windows.readFrom(in);
        }
    }
}
