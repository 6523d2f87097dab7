package io.minke.columnar;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Collects a column. It only appends, so columns built earlier stay valid while it goes on. */
public final class ColumnBuilder {
    /** The most rows in one column. */
    public static final int MAX_ROWS = 2_000_000_000;

    private final DataType type;
    private Object array;
    private int capacity;
    private int size;
    private @Nullable SymbolDictionary dictionary;
    private @Nullable SymbolCache translation;

    public ColumnBuilder(DataType type, int expectedRows) {
        this.type = type;
        this.capacity = expectedRows;
        CancellableThread.beforeTaking((long) expectedRows * type.storage().bytes());
        this.array = type.storage().newArray(expectedRows);
    }

    public static int checkedSize(long rows) {
        if (rows > MAX_ROWS) {
            throw new DataException("a column holds at most " + MAX_ROWS + " rows, and this one needs " + rows);
        }
        return (int) rows;
    }

    public DataType type() {
        return type;
    }

    public int size() {
        return size;
    }

    /** For a type that is held as an integer. The value fits the type, or is {@link Nulls#LONG}. */
    public void addLong(long value) {
        reserve(1);
        if (type.storage() == Storage.INT) {
            ((int[]) array)[size++] = Nulls.narrow(value);
        } else {
            ((long[]) array)[size++] = value;
        }
    }

    public void addDouble(double value) {
        reserve(1);
        ((double[]) array)[size++] = type == DataType.FLOAT && value != Nulls.DOUBLE ? (float) value : value;
    }

    /** For STRING and SYMBOL. */
    public void addText(String value) {
        reserve(1);
        if (type == DataType.SYMBOL) {
            ((int[]) array)[size++] = dictionary().intern(value);
        } else {
            ((String[]) array)[size++] = value;
        }
    }

    /** For a decimal. Further digits than the type's are cut off. */
    public void addDecimal(@Nullable BigDecimal value) {
        if (type.storage() == Storage.OBJECT) {
            addObject(value == null ? null : Decimals.fit(type, value));
        } else {
            addLong(Decimals.digitsOf(type, value));
        }
    }

    /** For an array vector. The cell must never change. */
    public void addArray(Column cell) {
        addObject(Casts.cast(cell, type.elementType()));
    }

    /** For a type whose storage is {@link Storage#OBJECT}. */
    public void addObject(@Nullable Object value) {
        reserve(1);
        ((Object[]) array)[size++] = value;
    }

    /** Adds the value that a text spells; see {@link TextForms#parse}. */
    public void addParsed(String text) {
        if (type.isText()) {
            addText(TextForms.canonical(type, text));
        } else if (type.storage() == Storage.OBJECT) {
            addObject(TextForms.parse(type, text).asObject());
        } else if (type.isFloating()) {
            addDouble(TextForms.parseReal(type, text));
        } else {
            addLong(TextForms.parseInteger(type, text));
        }
    }

    public void addNull() {
        addParsed("");
    }

    /** Adds a value, converted as {@link Casts#cast(Scalar, DataType)} does. */
    public void add(Scalar value) {
        Scalar converted = Casts.cast(value, type);
        if (type.isText()) {
            addText(converted.asText());
        } else if (type.storage() == Storage.OBJECT) {
            addObject(converted.asObject());
        } else if (type.isFloating()) {
            addDouble(converted.asDouble());
        } else {
            addLong(converted.asLong());
        }
    }

    /** Adds a column of the same type. */
    public void addAll(Column column) {
        if (column.type() != type) {
            throw new IllegalArgumentException(column.type() + " added to " + type);
        }
        reserve(column.size());
        if (type == DataType.SYMBOL) {
            if (translation == null) {
                translation = SymbolCache.into(dictionary());
            }
            translation.map(column, (int[]) array, size);
        } else {
            column.copyInto(array, size);
        }
        size += column.size();
    }

    public Column build() {
        return new Column(type, array, 0, size, type == DataType.SYMBOL ? dictionary() : null);
    }

    private SymbolDictionary dictionary() {
        if (dictionary == null) {
            dictionary = new SymbolDictionary();
        }
        return dictionary;
    }

    private void reserve(int more) {
        if (more > capacity - size) {
            capacity = Math.max(checkedSize((long) size + more), (int) Math.min(MAX_ROWS, 8 + 2L * capacity));
            Object grown = type.storage().newArray(capacity);
            System.arraycopy(array, 0, grown, 0, size);
            array = grown;
        }
    }
}
