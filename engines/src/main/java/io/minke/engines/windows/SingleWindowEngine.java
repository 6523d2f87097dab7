package io.minke.engines.windows;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.KeyTable;
import io.minke.columnar.keys.Records;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.RowTimes;
import io.minke.engines.parts.Timekeeper;
import io.minke.language.builtins.Sorting;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** An engine whose keys have at most one open window each. A subclass says which rows it takes, and when it closes. */
abstract class SingleWindowEngine implements Engine {
    /** Each window is one pane, and all panes have this end. */
    private static final long PANE = 0;

    final RowTimes times;
    final KeyColumns keys;
    final Records records;
    final Timekeeper timekeeper;

    private final SymbolDictionary dictionary;
    private final Panes[] tracks;
    private final Schema outputSchema;
    private final WindowRows rows;
    private final Intake intake;
    private final int[] keySlots = new int[KeyTable.BLOCK_ROWS];
    private final int[] windows;

    SingleWindowEngine(Arguments arguments, Schema input, boolean fromClock) {
        EngineArguments.checkHints(arguments);
        times = new RowTimes(arguments, input, fromClock);
        keys = new KeyColumns(arguments, input);
        records = keys.table().records();
        timekeeper = new Timekeeper(keys, times);
        WindowMetrics metrics = new WindowMetrics(arguments, input, new int[] {1}, new RegularGrid(1, 1, false), keys);
        dictionary = metrics.dictionary;
        tracks = metrics.tracks.stream().map(WindowMetrics.Track::panes).toArray(Panes[]::new);
        outputSchema = EngineArguments.outputSchema(arguments, times, keys, metrics.fields);
        rows = new WindowRows(outputSchema, keys, metrics.tracks, Fill.listed(arguments, metrics.fields), timekeeper);
        intake = new Intake(tracks, records);
        windows = new int[tracks.length];
    }

    /** Must call one of {@link #take}, {@link #pass} and {@link #leaveOut}. The time is not null. */
    abstract void place(Batch block, int row, int key, long time, long cause, Output output);

    /** The time that the output shows for a key's open window. */
    abstract long label(int key);

    /** The clock of this step. */
    abstract long now();

    @Override
    public void accept(Batch block, long[] causes, Output output) {
        long[] read = times.read(block, now());
        keys.lookUp(block, keySlots);
        intake.begin(block, causes);
        for (int row = 0; row < block.rowCount(); row++) {
            if (read[row] == Nulls.LONG) {
                leaveOut(block, row, read[row]);
            } else {
                timekeeper.note(read[row], block, row);
                place(block, row, keySlots[row], read[row], causes[row], output);
            }
        }
        intake.settle();
        rows.flush(output);
    }

    final boolean isOpen(int key) {
        return tracks[0].firstOpenEnd(key) != NEVER;
    }

    /** Adds the row to its key's window, which it opens if need be. */
    final void take(int key) {
        if (!isOpen(key)) {
            for (Panes panes : tracks) {
                panes.enter(key, PANE);
            }
        }
        intake.take(key);
    }

    final void pass() {
        intake.pass();
    }

    final void leaveOut(Batch block, int row, long time) {
        timekeeper.leaveOut(time, block, row);
        intake.pass();
    }

    /** Gives the key's window, which is filled if it is not open. */
    final void close(int key, long cause, Output output) {
        intake.settle(key);
        for (int track = 0; track < tracks.length; track++) {
            windows[track] = tracks[track].close(key, PANE);
        }
        rows.add(key, label(key), windows, cause, output);
    }

    /** Gives the key's window so far, and leaves it open. */
    final void show(int key, long cause, Output output) {
        intake.settle(key);
        for (int track = 0; track < tracks.length; track++) {
            windows[track] = tracks[track].peek(key, PANE);
        }
        rows.add(key, label(key), windows, cause, output);
    }

    /** Closes a window that has been shown in full. */
    final void discard(int key) {
        intake.settle(key);
        for (Panes panes : tracks) {
            panes.fold.release(panes.close(key, PANE));
        }
    }

    /** Acts on some keys in the order of their windows' labels and then of their values, which is how branches merge. */
    final void inOrder(IntStream slots, IntConsumer action, Output output) {
        int[] due = slots.toArray();
        List<Column> order = new ArrayList<>();
        order.add(Column.ofLongs(
                DataType.LONG, Arrays.stream(due).mapToLong(this::label).toArray()));
        order.addAll(keys.values(due, due.length));
        for (int place : Sorting.order(Sorting.ascending(order))) {
            action.accept(due[place]);
        }
        rows.flush(output);
    }

    final IntStream openKeys() {
        return Arrays.stream(keys.table().slots()).filter(this::isOpen);
    }

    @Override
    public Schema outputSchema() {
        return outputSchema;
    }

    @Override
    public BitSet columnsRead() {
        return Panes.columnsRead(tracks, times, keys);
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
    public int tieColumns() {
        return 1 + keys.columns().length;
    }

    @Override
    public void leaveOutFailedResults(boolean leaveOut) {
        rows.leavesOutFailures = leaveOut;
    }

    @Override
    public Figures figures() {
        return new Figures(timekeeper.lateRows(), records.size(), keys.table().byteSize() + Panes.byteSize(tracks));
    }

    @Override
    public List<String> takeWarnings() {
        return timekeeper.takeWarnings();
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        dictionary.writeTo(out);
        timekeeper.writeTo(out);
        keys.table().writeTo(out);
        for (Panes panes : tracks) {
            panes.writeTo(keys.table().slots(), out);
        }
    }

    @Override
    public void readState(DataInput in) throws IOException {
        dictionary.readFrom(in);
        timekeeper.readFrom(in);
        keys.table().readFrom(in);
        for (Panes panes : tracks) {
            panes.readFrom(keys.table().slots(), in);
        }
        // A key's current pane is an address in the engine that wrote it.
        openKeys().forEach(key -> Arrays.stream(tracks).forEach(panes -> panes.enter(key, PANE)));
    }
}
