package io.minke.columnar;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A typed view of {@code size} elements of an array, from {@code offset}. Slicing copies nothing. */
public final class Column {
    private static final int ROWS_PER_CHECKPOINT = 1 << 20;

    private final DataType type;
    private final Object array;
    private final int offset;
    private final int size;
    private final @Nullable SymbolDictionary dictionary;

    /** {@code array} is of the type's {@link Storage}; a SYMBOL column needs the dictionary of its codes. */
    public Column(DataType type, Object array, int offset, int size, @Nullable SymbolDictionary dictionary) {
        this.type = type;
        this.array = array;
        this.offset = offset;
        this.size = size;
        this.dictionary = dictionary;
    }

    public static Column ofInts(DataType type, int... values) {
        return new Column(type, values, 0, values.length, null);
    }

    public static Column ofLongs(DataType type, long... values) {
        return new Column(type, values, 0, values.length, null);
    }

    public static Column ofDoubles(double... values) {
        return new Column(DataType.DOUBLE, values, 0, values.length, null);
    }

    /** A STRING or SYMBOL column. */
    public static Column ofTexts(DataType type, List<String> values) {
        ColumnBuilder builder = new ColumnBuilder(type, values.size());
        values.forEach(builder::addText);
        return builder.build();
    }

    /** An array vector of these cells, which must never change. */
    public static Column ofArrays(DataType elementType, List<Column> cells) {
        ColumnBuilder builder = new ColumnBuilder(elementType.arrayOf(), cells.size());
        cells.forEach(builder::addArray);
        return builder.build();
    }

    public static Column empty(DataType type) {
        return new ColumnBuilder(type, 0).build();
    }

    public static Column repeat(Scalar value, int count) {
        ColumnBuilder builder = new ColumnBuilder(value.type(), count);
        for (int row = 1; row <= count; row++) {
            builder.add(value);
            if (row % ROWS_PER_CHECKPOINT == 0) {
                CancellableThread.checkpoint();
            }
        }
        return builder.build();
    }

    /** Joins columns of one type. */
    public static Column concat(DataType type, List<Column> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        long size = 0;
        for (Column part : parts) {
            size += part.size;
        }
        ColumnBuilder builder = new ColumnBuilder(type, ColumnBuilder.checkedSize(size));
        parts.forEach(builder::addAll);
        return builder.build();
    }

    public DataType type() {
        return type;
    }

    public int size() {
        return size;
    }

    /** Where row 0 is in the array. */
    public int offset() {
        return offset;
    }

    public Object array() {
        return array;
    }

    public int[] ints() {
        return (int[]) array;
    }

    public long[] longs() {
        return (long[]) array;
    }

    public double[] doubles() {
        return (double[]) array;
    }

    public String[] strings() {
        return (String[]) array;
    }

    public Object[] objects() {
        return (Object[]) array;
    }

    public SymbolDictionary dictionary() {
        return requireNonNull(dictionary, "only a SYMBOL column has a dictionary");
    }

    /** The value of a type that is held as an integer, with any null as {@link Nulls#LONG}. Of a decimal, its digits. */
    public long getLong(int row) {
        if (type.storage() == Storage.INT) {
            return Nulls.widen(ints()[index(row)]);
        } else if (type.storage() == Storage.OBJECT) {
            throw new DataException("values of " + type + " cannot be used here");
        }
        return longs()[index(row)];
    }

    /** The value of any type but text, with any null as {@link Nulls#DOUBLE}. */
    public double getDouble(int row) {
        if (type.isDecimal()) {
            return type.storage() == Storage.LONG
                    ? Decimals.toDouble(type, getLong(row))
                    : Decimals.toDouble(getDecimal(row));
        }
        return type.isFloating() ? doubles()[index(row)] : Nulls.toDouble(getLong(row));
    }

    /** The value of a number, or Java's null. A double gives the digits that it is shown with. */
    public @Nullable BigDecimal getDecimal(int row) {
        if (type.storage() == Storage.OBJECT) {
            return (BigDecimal) getObject(row);
        } else if (type.isFloating()) {
            return isNull(row) || !Double.isFinite(getDouble(row)) ? null : new BigDecimal(getText(row));
        }
        return Decimals.of(type, getLong(row));
    }

    /** A cell of an array vector. A null cell is an empty one. */
    public Column getArray(int row) {
        return getObject(row) instanceof Column cell ? cell : empty(type.elementType());
    }

    public @Nullable Object getObject(int row) {
        return objects()[index(row)];
    }

    /** The value as users see it; the empty string if it is null. */
    public String getText(int row) {
        if (type.isText()) {
            return type == DataType.SYMBOL ? dictionary().text(ints()[index(row)]) : strings()[index(row)];
        } else if (type.storage() == Storage.OBJECT) {
            return get(row).asText();
        }
        return type.isFloating() ? TextForms.format(type, getDouble(row)) : TextForms.format(type, getLong(row));
    }

    public Scalar get(int row) {
        if (type.isText()) {
            return Scalar.ofText(type, getText(row));
        } else if (type.storage() == Storage.OBJECT) {
            return Scalar.ofObject(type, getObject(row));
        }
        return type.isFloating() ? Scalar.ofReal(type, getDouble(row)) : Scalar.ofInteger(type, getLong(row));
    }

    public boolean isNull(int row) {
        if (type.isText()) {
            return getText(row).isEmpty();
        } else if (type.storage() == Storage.OBJECT) {
            return get(row).isNull();
        }
        return type.isFloating() ? getDouble(row) == Nulls.DOUBLE : getLong(row) == Nulls.LONG;
    }

    /** Orders two rows, nulls first. */
    public int compareRows(int left, int right) {
        if (type.isText()) {
            return getText(left).compareTo(getText(right));
        } else if (type.kind() == DataType.Kind.DECIMAL128) {
            return Decimals.compare(getDecimal(left), getDecimal(right));
        }
        // Adding zero turns -0.0 into 0.0.
        return type.isFloating()
                ? Double.compare(getDouble(left) + 0.0, getDouble(right) + 0.0)
                : Long.compare(getLong(left), getLong(right));
    }

    /** All the elements of an array vector, or else this column. */
    public Column flatten() {
        return type.isArray() ? ArrayCells.flatten(this) : this;
    }

    public Column slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        return to - from == size ? this : new Column(type, array, offset + from, to - from, dictionary);
    }

    /** A new column of the first {@code count} of these rows, which must all exist. */
    public Column gather(int[] rows, int count) {
        CancellableThread.beforeTaking((long) count * type.storage().bytes());
        return gatherInto(type.storage().newArray(count), rows, count);
    }

    /** As {@link #gather}, with a null for each row of -1. */
    public Column gatherOrNull(int[] rows) {
        if (size == 0) {
            return repeat(Scalar.nullOf(type), rows.length);
        }
        int[] existing = new int[rows.length];
        Arrays.setAll(existing, index -> Math.max(0, rows[index]));
        Column gathered = gather(existing, rows.length);
        Column missing = repeat(Scalar.nullOf(type), 1);
        for (int index = 0; index < rows.length; index++) {
            if (rows[index] < 0) {
                missing.copyInto(gathered.array, index);
            }
        }
        return gathered;
    }

    /** As {@link #gather}, into the start of an array that the caller owns. */
    public Column gatherInto(Object target, int[] rows, int count) {
        switch (type.storage()) {
            case INT -> Shuffles.gather(ints(), offset, rows, count, (int[]) target);
            case LONG -> Shuffles.gather(longs(), offset, rows, count, (long[]) target);
            case DOUBLE -> Shuffles.gather(doubles(), offset, rows, count, (double[]) target);
            case TEXT, OBJECT -> Shuffles.gather(objects(), offset, rows, count, (Object[]) target);
        }
        return new Column(type, target, 0, count, dictionary);
    }

    /** Writes row {@code i} to {@code target[targetOffset + places[i]]}. Symbols are written as their codes. */
    public void scatterInto(Object target, int targetOffset, int[] places) {
        switch (type.storage()) {
            case INT -> Shuffles.scatter(ints(), offset, size, places, (int[]) target, targetOffset);
            case LONG -> Shuffles.scatter(longs(), offset, size, places, (long[]) target, targetOffset);
            case DOUBLE -> Shuffles.scatter(doubles(), offset, size, places, (double[]) target, targetOffset);
            case TEXT, OBJECT -> Shuffles.scatter(objects(), offset, size, places, (Object[]) target, targetOffset);
        }
    }

    /** Copies the elements as they are: symbols as their codes. */
    public void copyInto(Object target, int targetOffset) {
        System.arraycopy(array, offset, target, targetOffset, size);
    }

    /** Roughly the memory that the rows take, for limits and flow control. */
    public long byteSize() {
        long bytes = (long) size * type.storage().bytes();
        if (type.storage() == Storage.TEXT) {
            for (int row = 0; row < size; row++) {
                bytes += strings()[offset + row].length();
            }
        } else if (type.storage() == Storage.OBJECT) {
            for (int row = 0; row < size; row++) {
                bytes += getObject(row) instanceof Column cell ? cell.byteSize() : Decimals.WIDEST_BYTES;
            }
        }
        return bytes;
    }

    private int index(int row) {
        return offset + Objects.checkIndex(row, size);
    }
}
