package io.minke.columnar;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Batches as bytes, little-endian: the magic number, a version byte, the numbers of columns and rows, then for each
 * column its name, its type's code and its buffer. A SYMBOL buffer lists the texts that it uses before its codes.
 */
public final class BatchCodec {
    private static final int MAGIC = 0x424b4e4d; // "MNKB"
    private static final byte VERSION = 1;
    /** Hashing the symbols of so many costs less than a table with a place for each of their dictionary's. */
    private static final int FEW_ROWS = 64;

    private BatchCodec() {}

    /** Texts are encoded first, so that the size is known and the numbers are copied only once. */
    public static byte[] encode(Batch batch) {
        int columnCount = batch.schema().size();
        Column[] columns = new Column[columnCount];
        byte[][] texts = new byte[columnCount][];
        long size = 13;
        for (int index = 0; index < columnCount; index++) {
            ByteArrayOutputStream head = new ByteArrayOutputStream();
            writeText(head, batch.schema().name(index));
            writeType(head, batch.schema().type(index));
            columns[index] = writeTexts(head, batch.column(index));
            texts[index] = head.toByteArray();
            size += texts[index].length + columns[index].byteSize();
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(MAGIC).put(VERSION).putInt(columnCount).putInt(batch.rowCount());
        for (int index = 0; index < columnCount; index++) {
            writeNumbers(out.put(texts[index]), columns[index]);
        }
        return out.array();
    }

    /** Trusts nothing: every length is checked against the bytes that are there. */
    public static Batch decode(ByteBuffer bytes) {
        ByteBuffer in = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        try {
            require(in.getInt() == MAGIC, "it does not start with MNKB");
            byte version = in.get();
            require(version == VERSION, "it has format " + version + ", and this release reads format " + VERSION);
            int columnCount = count(in, in.getInt(), 5);
            int rowCount = in.getInt();
            List<String> names = new ArrayList<>();
            List<Column> columns = new ArrayList<>();
            for (int index = 0; index < columnCount; index++) {
                names.add(readText(in));
                DataType type = readType(in);
                columns.add(
                        readColumn(in, type, count(in, rowCount, type.storage().bytes())));
            }
            require(!in.hasRemaining(), "bytes follow its last column");
            return Batch.of(names, columns);
        } catch (BufferUnderflowException truncated) {
            throw malformed("it ends too soon");
        }
    }

    private static void writeType(ByteArrayOutputStream out, DataType type) {
        if (type == DataType.ANY) {
            throw new DataException("a column of type ANY cannot be stored or sent; make it an array vector, or text");
        }
        out.write(type.code());
        if (type.elementType().isDecimal()) {
            out.write(type.scale());
        }
    }

    private static DataType readType(ByteBuffer in) {
        DataType type = DataType.withCode(in.get())
                .filter(known -> known != DataType.ANY)
                .orElseThrow(() -> malformed("a column has an unknown type"));
        if (!type.elementType().isDecimal()) {
            return type;
        }
        DataType decimal = DataType.decimal(type.elementType().kind(), in.get());
        return type.isArray() ? decimal.arrayOf() : decimal;
    }

    /** Writes what a column has besides numbers, and returns the numbers that are left to write. */
    private static Column writeTexts(ByteArrayOutputStream out, Column column) {
        if (column.type().isArray()) {
            for (int end : ArrayCells.ends(column)) {
                writeInt(out, end);
            }
            return writeTexts(out, column.flatten());
        }
        if (column.type().storage() == Storage.TEXT || column.type().storage() == Storage.OBJECT) {
            for (int row = 0; row < column.size(); row++) {
                writeText(out, column.getText(row));
            }
            return Column.empty(DataType.INT);
        }
        if (column.type() != DataType.SYMBOL) {
            return column;
        }
        SymbolDictionary used = new SymbolDictionary();
        int[] codes = new int[column.size()];
        if (codes.length <= FEW_ROWS) {
            Arrays.setAll(codes, row -> used.intern(column.getText(row)));
        } else {
            SymbolCache.into(used).map(column, codes, 0);
        }
        writeInt(out, used.size() - 1);
        for (int code = 1; code < used.size(); code++) {
            writeText(out, used.text(code));
        }
        return Column.ofInts(DataType.INT, codes);
    }

    private static void writeNumbers(ByteBuffer out, Column column) {
        switch (column.type().storage()) {
            case INT -> out.asIntBuffer().put(column.ints(), column.offset(), column.size());
            case LONG -> out.asLongBuffer().put(column.longs(), column.offset(), column.size());
            case DOUBLE -> out.asDoubleBuffer().put(column.doubles(), column.offset(), column.size());
            case TEXT, OBJECT -> throw new IllegalArgumentException("texts are not numbers");
        }
        out.position(out.position() + (int) column.byteSize());
    }

    private static Column readColumn(ByteBuffer in, DataType type, int rows) {
        if (type.isArray()) {
            return readArrays(in, type, rows);
        }
        SymbolDictionary dictionary = type == DataType.SYMBOL ? readDictionary(in) : null;
        Object array = type.storage().newArray(rows);
        switch (type.storage()) {
            case INT -> in.asIntBuffer().get((int[]) array);
            case LONG -> in.asLongBuffer().get((long[]) array);
            case DOUBLE -> in.asDoubleBuffer().get((double[]) array);
            case TEXT -> Arrays.setAll((String[]) array, row -> TextForms.canonical(type, readText(in)));
            case OBJECT -> Arrays.setAll((Object[]) array, row -> Decimals.parse(type, readText(in)));
        }
        if (!(array instanceof Object[])) {
            in.position(in.position() + rows * type.storage().bytes());
        }
        if (dictionary != null) {
            for (int code : (int[]) array) {
                require(code >= 0 && code < dictionary.size(), "a symbol's code is not in its dictionary");
            }
        }
        if (type == DataType.BOOL || type == DataType.CHAR || type == DataType.SHORT) {
            requireInRange(type, (int[]) array);
        }
        if (type == DataType.DURATION) {
            for (long duration : (long[]) array) {
                require(duration == Nulls.LONG || DurationUnit.hasUnit(duration), "a duration has an unknown unit");
            }
        }
        if (type.kind() == DataType.Kind.DECIMAL32) {
            for (long digits : (long[]) array) {
                require(
                        digits == Nulls.LONG || Math.abs(digits) <= type.largest(),
                        "a value is out of its type's range");
            }
        }
        return new Column(type, array, 0, rows, dictionary);
    }

    private static Column readArrays(ByteBuffer in, DataType type, int rows) {
        int[] ends = new int[rows];
        int end = 0;
        for (int row = 0; row < rows; row++) {
            ends[row] = in.getInt();
            require(ends[row] >= end, "a cell of an array vector ends before it starts");
            end = ends[row];
        }
        DataType element = type.elementType();
        return ArrayCells.cut(
                readColumn(in, element, count(in, end, element.storage().bytes())), ends);
    }

    /** These types are narrower than their storage, and kernels rely on it: a BOOL of 2 would be taken for false. */
    private static void requireInRange(DataType type, int[] values) {
        long least = type == DataType.BOOL ? 0 : -type.largest();
        long most = type == DataType.BOOL ? 1 : type.largest();
        for (int value : values) {
            require(value == Nulls.INT || (value >= least && value <= most), "a value is out of its type's range");
        }
    }

    private static SymbolDictionary readDictionary(ByteBuffer in) {
        SymbolDictionary dictionary = new SymbolDictionary();
        int size = count(in, in.getInt(), 4);
        for (int code = 1; code <= size; code++) {
            require(dictionary.intern(readText(in)) == code, "a dictionary lists a symbol twice");
        }
        return dictionary;
    }

    private static void writeText(ByteArrayOutputStream out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        writeInt(out, bytes.length);
        out.writeBytes(bytes);
    }

    private static void writeInt(ByteArrayOutputStream out, int value) {
        out.writeBytes(buffer(4).putInt(value).array());
    }

    private static String readText(ByteBuffer in) {
        byte[] bytes = new byte[count(in, in.getInt(), 1)];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static int count(ByteBuffer in, int count, int bytesEach) {
        require(count >= 0 && (long) count * bytesEach <= in.remaining(), "it ends too soon");
        return count;
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw malformed(problem);
        }
    }

    private static DataException malformed(String problem) {
        return new DataException("not a valid batch: " + problem);
    }
}
