package io.minke.engines.joins;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.Schema;
import io.minke.columnar.Storage;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.KeyTable;
import io.minke.columnar.keys.Records;
import io.minke.engines.Engine;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.language.value.Arguments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * An engine with two inputs. Each passes through its {@link #entrance}, and the join takes the rows of both as one stream. So
 * whoever orders that stream decides all that could differ between two runs.
 */
public abstract class Join implements Engine {
    final JoinLayout layout;
    final KeyTable keys;
    final Records records;
    final RowPool pool;
    final RowQueue lefts;
    final RowQueue rights;
    final Omissions omissions;

    /** The time of this step. */
    long now = Long.MIN_VALUE;

    private final List<RowChecks> checks;
    private final int[] slots = new int[KeyTable.BLOCK_ROWS];
    private final int[] rows = new int[KeyTable.BLOCK_ROWS];

    Join(Arguments arguments, JoinTables tables) {
        EngineArguments.checkHints(arguments);
        layout = new JoinLayout(arguments, tables);
        keys = new KeyTable(
                Arrays.stream(layout.keys).mapToObj(layout.schema::type).toList(), new SymbolDictionary());
        records = keys.records();
        BitSet kept = new BitSet();
        Arrays.stream(layout.keys).forEach(kept::set);
        layout.mentions.forEach(mention -> kept.set(mention.place()));
        pool = new RowPool(layout.schema, kept);
        lefts = new RowQueue(Side.LEFT, records, pool);
        rights = new RowQueue(Side.RIGHT, records, pool);
        omissions = new Omissions(layout, pool);
        checks = List.of(new RowChecks(arguments, layout, Side.LEFT), new RowChecks(arguments, layout, Side.RIGHT));
    }

    abstract Results results();

    /** Takes a row that is in the pool. It must be put in a queue or released. */
    abstract void take(Side side, int slot, int row, long cause);

    /** The columns of the stream that it takes. */
    public final Schema inputSchema() {
        return layout.schema;
    }

    /** What turns one input into that stream. {@code input} has at least the columns that the entrance reads. */
    public final Engine entrance(Side side, Schema input) {
        return new Entrance(layout, side, input);
    }

    /** The columns of that stream that hold the keys. */
    public final List<Integer> keyColumns() {
        return Arrays.stream(layout.keys).boxed().toList();
    }

    /** Frees the right rows, for a table that is about to be read again. */
    public final void forgetRightRows() {
        Arrays.stream(keys.slots()).forEach(rights::clear);
    }

    final RowQueue queue(Side side) {
        return side == Side.LEFT ? lefts : rights;
    }

    /** The column of the stream that gives the rows' times, or -1 for the clock. */
    int timeColumn() {
        return layout.time;
    }

    @Override
    public final Schema outputSchema() {
        return results().schema();
    }

    @Override
    public final BitSet columnsRead() {
        return Engine.everyColumn(layout.schema);
    }

    @Override
    public final int outputColumnOf(int inputColumn) {
        return results().outputColumnOf(inputColumn);
    }

    @Override
    public Optional<String> obstacleToSplitting(int column) {
        return keyColumns().contains(column)
                ? Optional.empty()
                : Optional.of("its matchingColumn does not include that column");
    }

    @Override
    public void beginStep(long time, Output output) {
        now = time;
    }

    @Override
    public final void accept(Batch block, long[] causes, Output output) {
        checks.forEach(check -> check.run(block, causes));
        int count = block.rowCount();
        keys.lookUp(block, layout.keys, slots);
        pool.store(block, rows);
        readTimes(block);
        results().begin(output);
        Column flags = block.column(JoinLayout.FLAG);
        int[] isLeft = flags.ints();
        int offset = flags.offset();
        for (int row = 0; row < count; row++) {
            take(isLeft[offset + row] > 0 ? Side.LEFT : Side.RIGHT, slots[row], rows[row], causes[row]);
        }
        results().flush();
    }

    private void readTimes(Batch block) {
        Column given = timeColumn() < 0 ? null : block.column(timeColumn());
        if (given != null && given.type().storage() == Storage.LONG) {
            given.scatterInto(pool.times, 0, rows);
            return;
        }
        for (int row = 0; row < block.rowCount(); row++) {
            pool.times[rows[row]] = given == null ? now : given.getLong(row);
        }
    }

    @Override
    public final Figures figures() {
        return new Figures(omissions.count(), records.size(), keys.byteSize() + pool.byteSize());
    }

    @Override
    public final List<String> takeWarnings() {
        return omissions.takeWarnings();
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        keys.writeTo(out);
        pool.writeTo(out);
        omissions.writeTo(out);
    }

    @Override
    public void readState(DataInput in) throws IOException {
        keys.readFrom(in);
        pool.readFrom(in);
        omissions.readFrom(in);
    }
}
