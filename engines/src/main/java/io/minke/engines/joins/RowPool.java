package io.minke.engines.joins;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolCache;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.KeyTable;
import io.minke.engines.parts.StoredRows;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/** The rows that a join holds, of both sides, each with a time and a link to the next of its queue. */
final class RowPool {
    /** Ends a queue. As a row, it is all nulls. */
    static final int NONE = 0;

    private static final int LINK_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    long[] times = new long[0];
    /** When each row came, where a join keeps that. */
    long[] arrivals = new long[0];

    int[] next = new int[0];

    private final Schema schema;
    private final int[] kept;
    private final Object[] arrays;
    private final SymbolCache[] translations;
    private final SymbolDictionary dictionary = new SymbolDictionary();
    private final int[] codes = new int[KeyTable.BLOCK_ROWS];
    private final int rowBytes;
    private int[] free = new int[0];
    private int freeCount;
    private int extent = NONE + 1;

    /** Only the {@code kept} columns of the schema can be read back. */
    RowPool(Schema schema, BitSet kept) {
        this.schema = schema;
        this.kept = kept.stream().toArray();
        arrays = new Object[schema.size()];
        translations = new SymbolCache[schema.size()];
        for (int column : this.kept) {
            arrays[column] = schema.type(column).storage().newArray(extent);
            translations[column] = SymbolCache.into(dictionary);
            write(column, Column.repeat(Scalar.nullOf(schema.type(column)), 1), new int[] {NONE});
        }
        rowBytes = LINK_BYTES
                + kept.stream()
                        .map(column -> schema.type(column).storage().bytes())
                        .sum();
        grow(2 * KeyTable.BLOCK_ROWS);
        times[NONE] = Nulls.LONG;
    }

    /** Copies a block, and says in {@code rows} where to. The rows that have been released can no longer be read. */
    void store(Batch block, int[] rows) {
        int count = block.rowCount();
        if ((long) extent + count - freeCount > times.length) {
            grow(ColumnBuilder.checkedSize(times.length * 3L / 2));
        }
        for (int row = 0; row < count; row++) {
            rows[row] = freeCount > 0 ? free[--freeCount] : extent++;
        }
        for (int column : kept) {
            write(column, block.column(column), rows);
        }
    }

    private void write(int column, Column values, int[] rows) {
        if (values.type() == DataType.SYMBOL) {
            translations[column].map(values, codes, 0);
            new Column(DataType.INT, codes, 0, values.size(), null).scatterInto(arrays[column], 0, rows);
        } else {
            values.scatterInto(arrays[column], 0, rows);
        }
    }

    private void grow(int capacity) {
        for (int column : kept) {
            Object grown = schema.type(column).storage().newArray(capacity);
            System.arraycopy(arrays[column], 0, grown, 0, extent);
            arrays[column] = grown;
        }
        times = Arrays.copyOf(times, capacity);
        arrivals = Arrays.copyOf(arrivals, capacity);
        next = Arrays.copyOf(next, capacity);
        free = Arrays.copyOf(free, capacity);
    }

    void release(int row) {
        free[freeCount++] = row;
    }

    /** Indexed by row, and valid until the next store. */
    Column column(int column) {
        DataType type = schema.type(column);
        return new Column(type, arrays[column], 0, extent, type == DataType.SYMBOL ? dictionary : null);
    }

    Column timesOf(int[] rows, int count, DataType type) {
        ColumnBuilder values = new ColumnBuilder(type, count);
        for (int index = 0; index < count; index++) {
            values.addLong(times[rows[index]]);
        }
        return values.build();
    }

    /** Of the rows in use. */
    long byteSize() {
        return (long) (extent - 1 - freeCount) * rowBytes;
    }

    void writeTo(DataOutput out) throws IOException {
        BitSet used = new BitSet();
        used.set(NONE + 1, extent);
        Arrays.stream(free, 0, freeCount).forEach(used::clear);
        int[] all = used.stream().toArray();
        out.writeInt(extent);
        out.writeInt(all.length);
        for (int from = 0; from < all.length; from += KeyTable.BLOCK_ROWS) {
            int[] rows = Arrays.copyOfRange(all, from, Math.min(all.length, from + KeyTable.BLOCK_ROWS));
            StoredRows.write(
                    Batch.generate(keptSchema(), column -> column(kept[column]).gather(rows, rows.length)), out);
            for (int row : rows) {
                out.writeInt(row);
                out.writeInt(next[row]);
                out.writeLong(times[row]);
                out.writeLong(arrivals[row]);
            }
        }
    }

    private Schema keptSchema() {
        return new Schema(Arrays.stream(kept).mapToObj(schema.fields()::get).toList());
    }

    void readFrom(DataInput in) throws IOException {
        int storedExtent = in.readInt();
        BitSet used = new BitSet();
        for (int left = in.readInt(); left > 0; ) {
            Batch block = StoredRows.read(keptSchema(), in);
            int[] rows = new int[block.rowCount()];
            for (int index = 0; index < rows.length; index++) {
                int row = in.readInt();
                if (row <= NONE
                        || row >= storedExtent
                        || (long) row * rowBytes > Runtime.getRuntime().maxMemory() / 4 * 3) {
                    throw new IOException(
                            "a row of the join is number " + row + ", which is damaged or needs a larger heap");
                }
                if (row >= times.length) {
                    grow((int) Math.min(storedExtent, Math.max(row + 1L, 2L * times.length)));
                }
                extent = Math.max(extent, row + 1);
                rows[index] = row;
                next[row] = in.readInt();
                times[row] = in.readLong();
                arrivals[row] = in.readLong();
                used.set(row);
            }
            for (int column = 0; column < kept.length; column++) {
                write(kept[column], block.column(column), rows);
            }
            left -= rows.length;
        }
        for (int row = used.nextClearBit(NONE + 1); row < extent; row = used.nextClearBit(row + 1)) {
            release(row);
        }
    }
}
