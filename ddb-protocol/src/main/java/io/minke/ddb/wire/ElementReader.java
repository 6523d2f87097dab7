package io.minke.ddb.wire;

import static java.util.Objects.requireNonNull;

import io.minke.columnar.ArrayCells;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.DurationUnit;
import io.minke.columnar.Nulls;
import io.minke.columnar.Scalar;
import io.minke.columnar.Storage;
import io.minke.columnar.SymbolDictionary;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the elements of vectors into columns. */
final class ElementReader {
    /** An array is at most so many times as long as what has come for it. */
    private static final int GROWTH = 8;
    /** Roughly the heap that a text or another small object takes, beside its characters. */
    static final int OBJECT_BYTES = 56;

    private static final int MAX_TEXT_BYTES = 64 << 20;

    /** The texts of a SYMBOL vector, and the code that each of the client's numbers has in them. */
    private record Symbols(SymbolDictionary dictionary, int[] codes) {}

    /** An array that grows with its contents, and not with the size that is claimed for it. */
    private final class Growing {
        final Storage storage;
        final int claimed;
        Object array;
        int capacity;

        Growing(Storage storage, int claimed) {
            this.storage = storage;
            this.claimed = claimed;
            this.array = storage.newArray(0);
        }

        Object reach(int size) {
            if (size > capacity) {
                int larger = (int) Math.min(claimed, (long) size * GROWTH);
                reading.memory.take((long) (larger - capacity) * storage.bytes());
                Object grown = storage.newArray(larger);
                System.arraycopy(array, 0, grown, 0, capacity);
                array = grown;
                capacity = larger;
            }
            return array;
        }
    }

    private final Input in;
    private final Reading reading;
    private final Map<Integer, Symbols> symbolsById = new HashMap<>();

    ElementReader(Input in, Reading reading) {
        this.in = in;
        this.reading = reading;
    }

    Column read(DataType type, int rows) {
        reading.memory.take(OBJECT_BYTES);
        if (type == DataType.VOID) {
            reading.takeVoid(rows);
            return Column.repeat(Scalar.NULL, rows);
        } else if (type.isArray()) {
            return arrays(type, rows);
        } else if (type == DataType.ANY) {
            throw new MalformedException("the type ANY is in a form that cannot have it");
        }
        return WireTypes.width(type) == 0 ? texts(type, rows) : fixed(type, rows);
    }

    String text() {
        return textOf(in.bytesUntil((byte) 0, MAX_TEXT_BYTES, reading.memory));
    }

    private String blob() {
        int length = in.count("bytes");
        if (length > MAX_TEXT_BYTES) {
            throw new MalformedException("a BLOB has at most " + MAX_TEXT_BYTES + " bytes, and one claims " + length);
        }
        return textOf(in.bytes(length, reading.memory));
    }

    private String textOf(byte[] bytes) {
        if (bytes.length == 0) {
            return "";
        }
        reading.memory.take(OBJECT_BYTES);
        return reading.text(bytes);
    }

    private Column texts(DataType type, int rows) {
        Growing texts = new Growing(Storage.TEXT, rows);
        for (int row = 0; row < rows; row++) {
            String text = type == DataType.BLOB ? blob() : text();
            ((String[]) texts.reach(row + 1))[row] = text;
        }
        return type == DataType.SYMBOL
                ? Column.ofTexts(type, Arrays.asList((String[]) texts.array))
                : new Column(type, texts.array, 0, rows, null);
    }

    Column numberedSymbols(int rows) {
        Symbols symbols = symbols();
        int[] codes = fixed(DataType.INT, rows).ints();
        int[] known = symbols.codes();
        for (int row = 0; row < rows; row++) {
            if (codes[row] < 0 || codes[row] >= known.length) {
                throw new MalformedException(
                        "a SYMBOL vector uses the number " + codes[row] + ", which is not in its list");
            }
            codes[row] = known[codes[row]];
        }
        return new Column(DataType.SYMBOL, codes, 0, rows, symbols.dictionary());
    }

    /** An empty list stands for the earlier one with its id. */
    private Symbols symbols() {
        int id = in.integer();
        String[] texts = texts(DataType.STRING, in.count("symbols")).strings();
        if (texts.length > 0 || !symbolsById.containsKey(id)) {
            reading.memory.take((texts.length + 4L) * OBJECT_BYTES);
            SymbolDictionary dictionary = new SymbolDictionary();
            int[] codes = new int[Math.max(1, texts.length)];
            for (int index = 0; index < texts.length; index++) {
                codes[index] = dictionary.intern(texts[index]);
            }
            symbolsById.put(id, new Symbols(dictionary, codes));
        }
        return requireNonNull(symbolsById.get(id));
    }

    /** Each block has its number of rows, the width of a length, a spare byte, the lengths, and the elements. */
    private Column arrays(DataType type, int rows) {
        Growing cells = new Growing(Storage.OBJECT, rows);
        for (int row = 0; row < rows; ) {
            int blockRows = Short.toUnsignedInt(in.need(Short.BYTES).getShort());
            int width = in.unsignedByte();
            in.unsignedByte();
            if (blockRows == 0 || blockRows > rows - row || (width != 1 && width != 2 && width != 4)) {
                throw new MalformedException(
                        "a block of an array vector claims " + blockRows + " rows with lengths of " + width + " bytes");
            }
            int[] ends = ends(blockRows, width);
            Column elements = fixed(type.elementType(), ends[blockRows - 1]);
            ArrayCells.cut(elements, ends).copyInto(cells.reach(row + blockRows), row);
            row += blockRows;
        }
        return new Column(type, cells.array, 0, rows, null);
    }

    private int[] ends(int rows, int width) {
        reading.memory.take((long) rows * OBJECT_BYTES);
        int[] ends = new int[rows];
        long end = 0;
        for (int row = 0; row < rows; row++) {
            end += switch (width) {
                case 1 -> in.unsignedByte();
                case 2 -> Short.toUnsignedInt(in.need(Short.BYTES).getShort());
                default -> in.count("elements");
            };
            if (end > ColumnBuilder.MAX_ROWS) {
                throw new MalformedException("an array vector claims to have " + end + " elements");
            }
            ends[row] = (int) end;
        }
        return ends;
    }

    private Column fixed(DataType type, int rows) {
        int width = WireTypes.width(type);
        Growing values = new Growing(type.storage(), rows);
        for (int row = 0; row < rows; ) {
            ByteBuffer bytes = in.need(width);
            int end = row + Math.min(rows - row, bytes.remaining() / width);
            Object array = values.reach(end);
            switch (type.storage()) {
                case INT -> readInts(type, bytes, (int[]) array, row, end);
                case LONG -> readLongs(type, bytes, (long[]) array, row, end);
                case DOUBLE -> readDoubles(type, bytes, (double[]) array, row, end);
                case TEXT, OBJECT -> readWide(type, bytes, (Object[]) array, row, end);
            }
            row = end;
        }
        return new Column(type, values.array, 0, rows, null);
    }

    private static void readInts(DataType type, ByteBuffer bytes, int[] values, int from, int to) {
        if (type == DataType.BOOL || type == DataType.CHAR) {
            for (int row = from; row < to; row++) {
                byte value = bytes.get();
                values[row] = value == Byte.MIN_VALUE ? Nulls.INT : type == DataType.BOOL && value != 0 ? 1 : value;
            }
        } else if (type == DataType.SHORT) {
            for (int row = from; row < to; row++) {
                short value = bytes.getShort();
                values[row] = value == Short.MIN_VALUE ? Nulls.INT : value;
            }
        } else {
            bytes.asIntBuffer().get(values, from, to - from);
            bytes.position(bytes.position() + (to - from) * Integer.BYTES);
        }
    }

    private void readLongs(DataType type, ByteBuffer bytes, long[] values, int from, int to) {
        if (type == DataType.DURATION) {
            for (int row = from; row < to; row++) {
                values[row] = duration(bytes.getInt(), bytes.getInt());
            }
        } else if (type.kind() == DataType.Kind.DECIMAL32) {
            for (int row = from; row < to; row++) {
                values[row] = Nulls.widen(bytes.getInt());
            }
        } else {
            bytes.asLongBuffer().get(values, from, to - from);
            bytes.position(bytes.position() + (to - from) * Long.BYTES);
        }
    }

    private long duration(int amount, int unit) {
        if (amount == Nulls.INT) {
            return Nulls.LONG;
        } else if (unit < 0 || unit >= DurationUnit.values().length) {
            reading.refuse("Minke has no DURATION in the trading days of an exchange");
            return Nulls.LONG;
        }
        return DurationUnit.of(unit).duration(amount);
    }

    /** Minke has no NaN but its null. */
    private static void readDoubles(DataType type, ByteBuffer bytes, double[] values, int from, int to) {
        if (type == DataType.FLOAT) {
            for (int row = from; row < to; row++) {
                float value = bytes.getFloat();
                values[row] = value == -Float.MAX_VALUE || Float.isNaN(value) ? Nulls.DOUBLE : value;
            }
            return;
        }
        bytes.asDoubleBuffer().get(values, from, to - from);
        bytes.position(bytes.position() + (to - from) * Double.BYTES);
        for (int row = from; row < to; row++) {
            if (Double.isNaN(values[row])) {
                values[row] = Nulls.DOUBLE;
            }
        }
    }

    private void readWide(DataType type, ByteBuffer bytes, @Nullable Object[] values, int from, int to) {
        reading.memory.take(2L * OBJECT_BYTES * (to - from));
        for (int row = from; row < to; row++) {
            try {
                values[row] = WideValues.read(type, bytes.getLong(), bytes.getLong());
            } catch (DataException tooManyDigits) {
                reading.refuse(tooManyDigits.getMessage());
            }
        }
    }
}
