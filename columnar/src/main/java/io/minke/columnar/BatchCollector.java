package io.minke.columnar;

import java.util.Arrays;
import java.util.List;

/** Collects rows, which may be views of scratch arrays, into batches that can leave the thread. */
public final class BatchCollector {
    /** With its header, just under 4 MB: the collector gives such an array whole regions and never moves it. */
    private static final int LASTING_SLAB_BYTES = (4 << 20) - 64;

    private static final int PASSING_SLAB_BYTES = 128 << 10;

    private final Schema schema;
    private final ColumnArena[] arenas;

    /** {@code lasting} says that a table will keep the batches. */
    public BatchCollector(Schema schema, boolean lasting) {
        this.schema = schema;
        this.arenas = new ColumnArena[schema.size()];
        Arrays.setAll(
                arenas,
                column -> new ColumnArena(schema.type(column), lasting ? LASTING_SLAB_BYTES : PASSING_SLAB_BYTES));
    }

    public void add(Batch rows) {
        for (int column = 0; column < arenas.length; column++) {
            arenas[column].add(rows.column(column));
        }
    }

    /** The rows added since the last call. */
    public Batch take() {
        return Batch.generate(schema, column -> arenas[column].take());
    }

    /** Reuses the memory of the batches that were taken, which nobody may read any more. */
    public void rewind() {
        for (ColumnArena arena : arenas) {
            arena.rewind();
        }
    }

    /** One batch of all the parts' rows, with row {@code i} of part {@code p} at {@code places[p][i]}. */
    public Batch interleave(List<Batch> parts, int[][] places, int rowCount) {
        Column[] columns = new Column[parts.size()];
        return Batch.generate(schema, column -> {
            for (int part = 0; part < columns.length; part++) {
                columns[part] = parts.get(part).column(column);
            }
            return arenas[column].interleave(columns, places, rowCount);
        });
    }
}
