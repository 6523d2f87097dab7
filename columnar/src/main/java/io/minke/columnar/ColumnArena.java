package io.minke.columnar;

import org.jspecify.annotations.Nullable;

/**
 * Turns scratch rows into immutable columns, by copying them into a slab and handing out views of it. Slabs double in
 * size up to a limit, so a quiet stream takes little memory and a busy one allocates seldom.
 */
final class ColumnArena {
    /** Clearing a slab holds up the batch that needs it, which a stream of small ones would notice. */
    private static final int BATCHES_IN_A_SLAB = 512;

    private final DataType type;
    private final int slabRows;
    private Object slab;
    private int capacity;
    private int start;
    private int end;
    /** Of the pending rows. It is the rows' own, unless they came with several. */
    private @Nullable SymbolDictionary dictionary;

    private final SymbolDictionary common = new SymbolDictionary();
    private final SymbolCache translation = SymbolCache.into(common);

    ColumnArena(DataType type, int slabBytes) {
        this.type = type;
        this.slabRows = slabBytes / type.storage().bytes();
        this.slab = type.storage().newArray(0);
    }

    void add(Column rows) {
        Column agreed = agree(rows);
        reserve(rows.size());
        agreed.copyInto(slab, end);
        end += rows.size();
    }

    /** Takes the parts' rows as one column, with row {@code i} of part {@code p} at {@code places[p][i]}. */
    Column interleave(Column[] parts, int[][] places, int rowCount) {
        if (type == DataType.SYMBOL) {
            for (Column part : parts) {
                dictionary = dictionary == null || dictionary == part.dictionary() ? part.dictionary() : common;
            }
        }
        reserve(rowCount);
        for (int part = 0; part < parts.length; part++) {
            agree(parts[part]).scatterInto(slab, end, places[part]);
        }
        end += rowCount;
        return take();
    }

    /** Writes over the columns that were taken. */
    void rewind() {
        start = 0;
        end = 0;
    }

    Column take() {
        Column column = new Column(type, slab, start, end - start, dictionary == null ? common : dictionary);
        start = end;
        dictionary = null;
        return column;
    }

    /** The rows, in the dictionary of the pending ones. */
    private Column agree(Column rows) {
        if (type != DataType.SYMBOL || dictionary == rows.dictionary()) {
            return rows;
        }
        if (dictionary == null) {
            dictionary = rows.dictionary();
            return rows;
        }
        if (dictionary != common) {
            translation.map(new Column(type, slab, start, end - start, dictionary), (int[]) slab, start);
            dictionary = common;
        }
        int[] codes = new int[rows.size()];
        translation.map(rows, codes, 0);
        return new Column(type, codes, 0, codes.length, common);
    }

    private void reserve(int more) {
        if (more <= capacity - end) {
            return;
        }
        int pending = end - start;
        long needed = (long) pending + more;
        long most = Math.min(slabRows, needed * BATCHES_IN_A_SLAB);
        capacity = ColumnBuilder.checkedSize(
                needed > slabRows ? needed + pending : Math.min(most, Math.max(needed, 2L * capacity)));
        Object next = type.storage().newArray(capacity);
        System.arraycopy(slab, start, next, 0, pending);
        slab = next;
        start = 0;
        end = pending;
    }
}
