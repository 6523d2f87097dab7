package io.minke.columnar.keys;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.SymbolCache;
import io.minke.columnar.SymbolDictionary;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Maps each row's key to its record, making a record for each new key. The key is stored in the record, beside the
 * state that the caller declares on {@link #records()}. Null is a key like any other. With no key columns, every row
 * has the one same key.
 */
public final class KeyTable {
    /** The most rows in one lookup: few enough that a block's scratch arrays stay in the processor's cache. */
    public static final int BLOCK_ROWS = 512;

    /** With new keys more often than this, it pays to treat every key as if it might be new. */
    private static final int ROWS_FOR_A_NEW_KEY = 8;

    private final Records records = new Records();
    private HashIndex index;
    private final KeyWords keys;

    private final boolean keyedBySymbol;
    private final long[] hashes = new long[BLOCK_ROWS];

    private final int[] missingRows = new int[BLOCK_ROWS];
    /** For a key that is one text, each code's slot plus one: such a key needs no hashing after its first row. */
    private int[] slotsByCode = new int[0];
    /** The same by the codes of the caller's own dictionary, which saves translating them. */
    private SymbolCache slotsOfSymbols = new SymbolCache(this::slotOfSymbol);

    private boolean isGrowingFast;
    private final List<FrozenRecords> frozen = new ArrayList<>();

    /** Texts are kept as codes of {@code dictionary}, which the caller may use too unless it calls {@link #retain}. */
    public KeyTable(List<DataType> keyTypes, SymbolDictionary dictionary) {
        this.keys = new KeyWords(keyTypes, records, dictionary);
        this.index = new HashIndex(keys::hashOf);
        this.keyedBySymbol = keyTypes.size() == 1 && keyTypes.get(0).isText();
    }

    public Records records() {
        return records;
    }

    /**
     * Finds the slots of at most {@link #BLOCK_ROWS} rows. Records are made in order of first appearance at rising
     * slots, so a row is its key's first exactly when its slot is above every slot before it.
     */
    public void lookUp(Batch block, int[] keyColumns, int[] slots) {
        find(block, keyColumns, slots);
        if (!frozen.isEmpty()) {
            frozen.removeIf(view -> !view.protect(records, slots, block.rowCount()));
        }
    }

    private void find(Batch block, int[] keyColumns, int[] slots) {
        int count = block.rowCount();
        if (keyedBySymbol && block.column(keyColumns[0]).type() == DataType.SYMBOL) {
            slotsOfSymbols.map(block.column(keyColumns[0]), slots, 0);
            return;
        }
        keys.load(block, keyColumns);
        if (keyedBySymbol) {
            lookUpSymbols(count, slots);
            return;
        }
        keys.hash(hashes, count);
        int before = records.size();
        if (isGrowingFast && keys.isNarrow()) {
            for (int row = 0; row < count; row++) {
                row = index.findOrAddPlainly(hashes, keys, records, slots, row, count);
                if (row < count) {
                    slots[row] = findOrAdd(row, hashes[row]);
                }
            }
        } else {
            index.guess(hashes, slots, count);
            findMissing(confirm(count, slots), slots);
        }
        isGrowingFast = (records.size() - before) * ROWS_FOR_A_NEW_KEY > count;
    }

    private void lookUpSymbols(int count, int[] slots) {
        long[] codes = keys.word(0);
        for (int row = 0; row < count; row++) {
            slots[row] = slotOfCode((int) codes[row], row);
        }
    }

    private int slotOfSymbol(String text) {
        int code = keys.dictionary().intern(text);
        keys.word(0)[0] = code;
        return slotOfCode(code, 0);
    }

    /** The code has been loaded as the key of this row. */
    private int slotOfCode(int code, int row) {
        if (code >= slotsByCode.length) {
            slotsByCode = Arrays.copyOf(slotsByCode, 2 * keys.dictionary().size());
        }
        if (slotsByCode[code] == 0) {
            slotsByCode[code] = findOrAdd(row, KeyWords.mix(0, code)) + 1;
        }
        return slotsByCode[code] - 1;
    }

    /** Lists the rows whose guess is wrong, without a branch on each, which also lets the records' misses overlap. */
    private int confirm(int count, int[] slots) {
        boolean empty = records.size() == 0;
        int missing = 0;
        for (int row = 0; row < count; row++) {
            long difference = empty ? 1 : keys.difference(row, slots[row]);
            missingRows[missing] = row;
            missing += (int) ((difference | -difference) >>> 63);
        }
        return missing;
    }

    private void findMissing(int missing, int[] slots) {
        for (int number = 0; number < missing; number++) {
            int row = missingRows[number];
            slots[row] = findOrAdd(row, hashes[row]);
        }
    }

    private int findOrAdd(int row, long hash) {
        int slot = index.find(hash, keys, row);
        if (slot == Records.NO_SLOT) {
            slot = records.allocate();
            keys.store(row, slot);
            index.add(hash, slot, records.size());
        }
        return slot;
    }

    /** Every key's slot, in order of first appearance. */
    public int[] slots() {
        int[] slots = new int[records.size()];
        for (int number = 1; number < slots.length; number++) {
            slots[number] = records.slotAfter(slots[number - 1]);
        }
        return slots;
    }

    /** Writes the dictionary, then every record with its key. The index is not stored. */
    public void writeTo(DataOutput out) throws IOException {
        RecordCodec codec = writeHeader(out);
        for (int slot : slots()) {
            codec.write(slot, out);
        }
    }

    /**
     * As {@link #writeTo}, but leaves the records to be written later. Until they are closed, the caller may change only the
     * records that it has looked up since, and must not call {@link #retain}.
     */
    public FrozenRecords freeze(DataOutput out) throws IOException {
        writeHeader(out);
        FrozenRecords view = new FrozenRecords(records);
        frozen.add(view);
        return view;
    }

    private RecordCodec writeHeader(DataOutput out) throws IOException {
        keys.dictionary().writeTo(out);
        RecordCodec codec = RecordCodec.writing(records, out);
        out.writeInt(records.size());
        return codec;
    }
    /** Fills a table that, like its dictionary, has not been used. */
    public void readFrom(DataInput in) throws IOException {
        keys.dictionary().readFrom(in);
        RecordCodec codec = RecordCodec.reading(records, in);
        for (int left = in.readInt(); left > 0; left--) {
            enter(codec.read(in));
        }
    }

    private void enter(int slot) {
        index.add(keys.hashOf(slot), slot, records.size());
    }

    /** The values of one key column, for the first {@code count} of these slots. */
    public Column keyColumn(int key, int[] slots, int count) {
        return keys.read(key, slots, count);
    }

    /** Forgets the other keys, texts and all. It asks about each slot in order; those that stay get new slots. */
    public void retain(IntPredicate isKept) {
        records.retain(isKept);
        int[] slots = slots();
        keys.recode(slots);
        index = new HashIndex(keys::hashOf);
        slotsByCode = new int[0];
        slotsOfSymbols = new SymbolCache(this::slotOfSymbol);
        Arrays.stream(slots).forEach(this::enter);
    }

    /** The memory that the records and the index take. */
    public long byteSize() {
        return records.byteSize() + index.byteSize() + 4L * slotsByCode.length;
    }
}
