package io.minke.columnar.keys;

import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.columnar.Storage;
import io.minke.columnar.SymbolDictionary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers keys from 0 in order of first appearance, over any number of calls. Null is a key like any other. */
public final class KeyNumbers {
    /** The number of a key that has not been added. */
    public static final int ABSENT = -1;

    private final KeyTable table;
    private final Records.IntField number;
    private final Schema schema;
    private final int[] keyColumns;
    private final int[] slots = new int[KeyTable.BLOCK_ROWS];
    private int size;
    private boolean isCancellable;

    /** There is at least one type. Later columns have these types, though any text may stand for another. */
    public KeyNumbers(List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : types) {
            if (type.isArray() || type == DataType.ANY) {
                throw new DataException("a column of type " + type + " cannot be a key");
            }
            fields.add(new Field(
                    Integer.toString(fields.size()), type.storage() == Storage.OBJECT ? DataType.STRING : type));
        }
        schema = new Schema(fields);
        table = new KeyTable(fields.stream().map(Field::type).toList(), new SymbolDictionary());
        number = table.records().declareInt("number", ABSENT);
        keyColumns = IntStream.range(0, types.size()).toArray();
    }

    /** For one query, which throws it away if it is cancelled half-way. */
    public static KeyNumbers cancellable(List<DataType> types) {
        KeyNumbers numbers = new KeyNumbers(types);
        numbers.isCancellable = true;
        return numbers;
    }

    /** How many different keys have been added. */
    public int size() {
        return size;
    }

    /** Each row's number, with the next free one for a new key. */
    public int[] add(List<Column> keys) {
        return lookUp(keys, true);
    }

    /** Each row's number, or {@link #ABSENT}. */
    public int[] find(List<Column> keys) {
        return lookUp(keys, false);
    }

    private int[] lookUp(List<Column> keys, boolean adding) {
        Batch rows = Batch.of(
                schema.names(),
                keys.stream()
                        .map(key -> key.type().storage() == Storage.OBJECT ? Casts.cast(key, DataType.STRING) : key)
                        .toList());
        int[] numbers = new int[rows.rowCount()];
        for (int from = 0; from < numbers.length; from += slots.length) {
            if (isCancellable && from > 0) {
                CancellableThread.checkpoint();
            }
            int count = Math.min(slots.length, numbers.length - from);
            table.lookUp(rows.slice(from, from + count), keyColumns, slots);
            readNumbers(count, adding, numbers, from);
        }
        return numbers;
    }

    private void readNumbers(int count, boolean adding, int[] numbers, int from) {
        Records records = table.records();
        for (int row = 0; row < count; row++) {
            int known = records.getInt(slots[row], number);
            if (known == ABSENT && adding) {
                known = size++;
                records.setInt(slots[row], number, known);
            }
            numbers[from + row] = known;
        }
    }
}
