package io.minke.engines;

import io.minke.columnar.Batch;
import io.minke.columnar.DataException;
import io.minke.columnar.Schema;
import io.minke.columnar.keys.FrozenRecords;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One stream engine, with its state. A host drives it step by step: {@link #beginStep}, any number of blocks, {@link
 * #endStep}. A step that a timer asked for has no input, and calls {@link #tick} before it ends. {@link EngineRunner} does this for a host that has whole batches.
 */
public interface Engine {
    /** The time of a timer that is not set. */
    long NEVER = Long.MAX_VALUE;

    /**
     * The rows of other keys that a copy of an engine must hear of: the first of each append, and each that differs from
     * the row before in which multiples of a column's granule it reaches or passes. More do no harm.
     */
    record Broadcast(List<Integer> columns, List<Long> granules) {}

    /** What an engine holds and has left out. */
    record Figures(long lateRows, long keys, long stateBytes) {
        static final Figures NONE = new Figures(0, 0, 0);
    }

    static BitSet everyColumn(Schema input) {
        BitSet columns = new BitSet();
        columns.set(0, input.size());
        return columns;
    }

    Schema outputSchema();

    /** The input columns that it needs. Made for only those, it gives the same rows. */
    BitSet columnsRead();

    /** The output column that is this input column, unchanged, or -1. */
    int outputColumnOf(int inputColumn);

    /**
     * Why copies of this engine, each given some of the values of one column, might not give the rows that one gives.
     *
     * @param column the input column, or -1 if an earlier operator has left it out
     */
    Optional<String> obstacleToSplitting(int column);

    /** Present if copies of it must {@link #overhear} each other's rows. */
    default Optional<Broadcast> broadcast() {
        return Optional.empty();
    }

    /** Takes note of rows that another copy has been given. */
    default void overhear(Batch block, long[] causes, Output output) {}

    /** If one row or timer can give rows in several copies: how many leading columns put those in order. Else 0. */
    default int tieColumns() {
        return 0;
    }

    /** Whether its rows depend on the clock. If not, a host may give any time to {@link #beginStep}. */
    default boolean usesClock() {
        return false;
    }

    /**
     * Gives the time of this step, and gives what must come before any row of that time.
     *
     * @param now local time, as a TIMESTAMP counts it; never less than that of the step before
     */
    default void beginStep(long now, Output output) {}

    /** Asked between steps: the time at which it wants a tick, however busy it is, or {@link #NEVER}. */
    default long nextTimer() {
        return NEVER;
    }

    /** Fires the timers that are due. The host first gives it the rows that were waiting, so a backlog is not late. */
    default void tick(Output output) {}

    /** Takes from 1 to {@link KeyTable#BLOCK_ROWS} rows. The causes are labels that it passes on and never reads. */
    void accept(Batch block, long[] causes, Output output);

    /** As {@link #accept}, but the rows only build up state, and nothing comes out. */
    default void warmUp(Batch block, long[] causes) {
        accept(block, causes, (rows, rowCauses) -> {});
    }

    /**
     * Says whether to drop a result that would throw {@link BadRowException#ofResult}. Skipping the row that made it due would
     * only move the blame to the next. This is no part of its state.
     */
    default void leaveOutFailedResults(boolean leaveOut) {}

    /** Follows the last block of each step. */
    default void endStep(Output output) {}

    /** Gives the rows of its open windows, as if no more input would come. The host then drops it. Called within a step. */
    default void closeWindows(Output output) {}

    /** The engine that takes over after a reset: a fresh one, with whatever commands have set. */
    default Engine afterReset(Supplier<Engine> fresh) {
        return fresh.get();
    }

    /** Called within a step that has no rows. A command that it refuses must have changed nothing. Its effect is part of the state. */
    default void obey(Command command) {
        throw new DataException("this kind of engine does not take " + command.name());
    }

    default Figures figures() {
        return Figures.NONE;
    }

    /** What a user should be told of the rows so far. Each is given once. */
    default List<String> takeWarnings() {
        return List.of();
    }

    /** What a query of the engine itself sees: for a cross section, a copy of each key's latest row. */
    default Optional<Batch> heldRows() {
        return Optional.empty();
    }

    /** Called between steps, by {@link Snapshots}. */
    default void writeState(DataOutput out) throws IOException {}

    /** As {@link #writeState}, but may leave the records that end its state to be written while it goes on. */
    default Optional<FrozenRecords> freezeState(DataOutput out) throws IOException {
        writeState(out);
        return Optional.empty();
    }

    /** Called by {@link Snapshots}, on an engine that has seen no rows. */
    default void readState(DataInput in) throws IOException {}
}
