package io.minke.ddb.wire;

import io.minke.columnar.Batch;
import io.minke.columnar.CancellableThread;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.SetValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes the payload of one reply. It throws a {@link DataException} for what the protocol cannot carry. */
public final class ValueEncoder {
    private final boolean compresses;
    private int symbolLists;

    /** Only the columns of tables are ever compressed. */
    public ValueEncoder(boolean compresses) {
        this.compresses = compresses;
    }

    public Payload encode(Value value) {
        return encode(value, 0);
    }

    /** A tuple of tables, which a client reads one at a time. There is always at least one. */
    public Payload inBlocks(TableValue table, int blockRows) {
        TableValue rows = fixed(table);
        List<Payload> blocks = new ArrayList<>();
        for (long from = 0; from == 0 || from < rows.rowCount(); from += blockRows) {
            blocks.add(table(rows.slice((int) from, (int) Math.min(rows.rowCount(), from + blockRows)), 1));
        }
        return tuple(blocks);
    }

    /** A tuple of the columns, as a subscriber gets rows. */
    public Payload columnsOf(Batch rows) {
        return tuple(IntStream.range(0, rows.schema().size())
                .mapToObj(index -> vector(rows.column(index), 1))
                .toList());
    }

    private Payload encode(Value value, int depth) {
        if (depth > WireTypes.MAX_DEPTH) {
            throw new DataException(
                    "a result nests at most " + WireTypes.MAX_DEPTH + " deep; look for a dictionary that holds itself");
        }
        CancellableThread.checkpoint();
        if (value instanceof ScalarValue single) {
            return scalar(single.scalar(), depth);
        } else if (value instanceof VectorValue vector) {
            return vector(vector.column(), depth);
        } else if (value instanceof TupleValue tuple) {
            return tuple(List.copyOf(tuple.elements()), depth);
        } else if (value instanceof PairValue pair) {
            return plain(Form.PAIR, pair.column());
        } else if (value instanceof SetValue set) {
            return headed(Form.SET, set.type(), List.of(plain(Form.VECTOR, set.column())));
        } else if (value instanceof MatrixValue matrix) {
            return matrix(matrix);
        } else if (value instanceof DictionaryValue dictionary) {
            return dictionary(dictionary, depth);
        } else if (value instanceof TableValue table) {
            return table(fixed(table), depth);
        }
        // Functions, code and handles are of no use outside the session, so they go as their text.
        return scalar(value instanceof Nothing ? Scalar.NULL : Scalar.of(value.display()), depth);
    }

    private Payload scalar(Scalar scalar, int depth) {
        if (scalar.type() == DataType.VOID) {
            return headed(Form.SCALAR, DataType.VOID, List.of(out -> out.unsignedByte(1)));
        } else if (scalar.type().isArray() || scalar.type() == DataType.ANY) {
            return encode(Values.ofCell(scalar), depth + 1);
        }
        Column one = checked(Column.repeat(scalar.type() == DataType.SYMBOL ? Scalar.of(scalar.asText()) : scalar, 1));
        return out -> {
            writeHead(Form.SCALAR, one.type().code(), out);
            writeScale(one.type(), out);
            ElementWriter.write(one, out);
        };
    }

    private Payload tuple(List<Value> values, int depth) {
        return tuple(values.stream().map(value -> encode(value, depth + 1)).toList());
    }

    private static Payload tuple(List<Payload> elements) {
        return out -> {
            writeShape(Form.VECTOR, DataType.ANY, elements.size(), 1, out);
            elements.forEach(element -> element.writeTo(out));
        };
    }

    private Payload vector(Column column, int depth) {
        return vector(column.type(), List.of(column), column.size(), false, depth);
    }

    /** The parts are written one after another, and not joined first. */
    private Payload vector(DataType type, List<Column> parts, int rows, boolean compressed, int depth) {
        if (type == DataType.SYMBOL) {
            return numberedSymbols(parts, rows);
        } else if (type == DataType.VOID) {
            // The Python client would fill such a vector with whatever its memory held.
            return vector(Column.repeat(Scalar.nullOf(DataType.INT), rows), depth);
        } else if (type == DataType.ANY || (type.isArray() && !WireTypes.hasArrays(type.elementType()))) {
            return tuple(Values.elements(Value.of(Column.concat(type, parts))).orElseThrow(), depth);
        }
        parts.forEach(ValueEncoder::checked);
        if (compressed && rows > 0 && CompressedVectors.suits(type)) {
            return out -> CompressedVectors.write(type, parts, rows, out);
        }
        int columns = type.isArray() ? elementCount(parts) : 1;
        return out -> {
            writeShape(Form.VECTOR, type, rows, columns, out);
            parts.forEach(part -> ElementWriter.write(part, out));
        };
    }

    static int elementCount(List<Column> arrays) {
        return ColumnBuilder.checkedSize(arrays.stream()
                .flatMapToLong(part -> IntStream.range(0, part.size())
                        .mapToLong(row -> part.getArray(row).size()))
                .sum());
    }

    /** Numbered anew, since a table's dictionary may hold far more than these rows use. */
    private Payload numberedSymbols(List<Column> parts, int rows) {
        ColumnBuilder joined = new ColumnBuilder(DataType.SYMBOL, rows);
        parts.forEach(joined::addAll);
        Column symbols = joined.build();
        SymbolDictionary dictionary = symbols.dictionary();
        Column texts = checked(Column.ofTexts(
                DataType.STRING,
                IntStream.range(0, dictionary.size()).mapToObj(dictionary::text).toList()));
        int id = symbolLists++;
        return out -> {
            writeHead(Form.VECTOR, WireTypes.NUMBERED_SYMBOL, out);
            out.room(4 * Integer.BYTES).putInt(rows).putInt(1).putInt(id).putInt(texts.size());
            ElementWriter.write(texts, out);
            ElementWriter.write(new Column(DataType.INT, symbols.ints(), 0, rows, null), out);
        };
    }

    private static Payload plain(Form form, Column column) {
        return plain(form, column, column.size(), 1);
    }

    private static Payload plain(Form form, Column column, int rows, int columns) {
        if (column.type() == DataType.ANY || column.type().isArray()) {
            throw new DataException("this protocol has no labels, keys or members of the type " + column.type());
        }
        checked(column);
        return out -> {
            writeShape(form, column.type(), rows, columns, out);
            ElementWriter.write(column, out);
        };
    }

    private static Payload matrix(MatrixValue matrix) {
        int labels = (matrix.rowLabels().isPresent() ? 1 : 0)
                | (matrix.columnLabels().isPresent() ? 2 : 0);
        List<Payload> parts = new ArrayList<>(List.of(out -> out.unsignedByte(labels)));
        matrix.rowLabels().ifPresent(column -> parts.add(plain(Form.VECTOR, column)));
        matrix.columnLabels().ifPresent(column -> parts.add(plain(Form.VECTOR, column)));
        parts.add(plain(Form.MATRIX, matrix.cells(), matrix.rowCount(), matrix.columnCount()));
        return headed(Form.MATRIX, matrix.type(), parts);
    }

    private Payload dictionary(DictionaryValue dictionary, int depth) {
        // One copy for the keys and the values, since a handler may be changing it.
        Map<Scalar, Value> entries = dictionary.entries();
        DataType type = dictionary.valueType().orElse(DataType.ANY);
        Payload values = type == DataType.ANY
                ? tuple(List.copyOf(entries.values()), depth)
                : plain(
                        Form.VECTOR,
                        Values.column(
                                type,
                                entries.values().stream()
                                        .map(value -> ((ScalarValue) value).scalar())
                                        .toList()));
        return headed(
                Form.DICTIONARY,
                type,
                List.of(plain(Form.VECTOR, Values.column(dictionary.keyType(), entries.keySet())), values));
    }

    /** The rows as they are at one moment. */
    private static TableValue fixed(TableValue table) {
        List<Batch> chunks = table.chunks();
        return new TableValue(chunks.isEmpty() ? table.schema() : chunks.get(0).schema(), chunks);
    }

    private Payload table(TableValue table, int depth) {
        Schema schema = table.schema();
        List<Batch> chunks = table.chunks();
        int rows = table.rowCount();
        Column names = checked(Column.ofTexts(DataType.STRING, schema.names()));
        List<Payload> parts = new ArrayList<>(List.of(out -> {
            out.room(2 * Integer.BYTES).putInt(rows).putInt(schema.size());
            out.text("", '\0');
            ElementWriter.write(names, out);
        }));
        IntStream.range(0, schema.size())
                .forEach(index -> parts.add(vector(
                        schema.type(index),
                        chunks.stream().map(chunk -> chunk.column(index)).toList(),
                        rows,
                        compresses,
                        depth)));
        return headed(Form.TABLE, DataType.VOID, parts);
    }

    /** A NUL would end its text early, and shift all that follows. */
    private static Column checked(Column column) {
        if (column.type() == DataType.STRING || column.type() == DataType.SYMBOL) {
            for (int row = 0; row < column.size(); row++) {
                if (column.getText(row).indexOf('\0') >= 0) {
                    throw new DataException(
                            "this protocol cannot send a STRING or SYMBOL with the character NUL in it; convert it with blob(...)");
                }
            }
        }
        return column;
    }

    private static Payload headed(Form form, DataType type, List<Payload> parts) {
        return out -> {
            writeHead(form, type.code(), out);
            parts.forEach(part -> part.writeTo(out));
        };
    }

    private static void writeHead(Form form, int code, Output out) {
        out.unsignedByte(code);
        out.unsignedByte(form.code);
    }

    private static void writeShape(Form form, DataType type, int rows, int columns, Output out) {
        writeHead(form, type.code(), out);
        out.integer(rows);
        out.integer(columns);
        writeScale(type, out);
    }

    private static void writeScale(DataType type, Output out) {
        if (type.elementType().isDecimal()) {
            out.integer(type.scale());
        }
    }
}
