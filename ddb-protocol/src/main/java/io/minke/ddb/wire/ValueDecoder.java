package io.minke.ddb.wire;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.SetValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the values of one request. */
final class ValueDecoder {
    /** Roughly the heap of a value that stands alone, or of an entry of a dictionary. */
    private static final int VALUE_BYTES = 2 * ElementReader.OBJECT_BYTES;

    private final Input in;
    private final Reading reading;
    private final ElementReader elements;

    ValueDecoder(Input in, Reading reading) {
        this.in = in;
        this.reading = reading;
        this.elements = new ElementReader(in, reading);
    }

    Value read() {
        return read(0);
    }

    private Value read(int depth) {
        if (depth > WireTypes.MAX_DEPTH) {
            throw new MalformedException("values nest more than " + WireTypes.MAX_DEPTH + " deep");
        }
        reading.memory.take(VALUE_BYTES);
        int code = in.unsignedByte();
        return switch (Form.of(in.unsignedByte())) {
            case SCALAR -> scalar(code);
            case VECTOR -> vector(code, depth);
            case PAIR -> pair(vector(code, depth));
            case MATRIX -> matrix(depth);
            case SET -> set(part(depth));
            case DICTIONARY -> dictionary(part(depth), part(depth));
            case TABLE -> table(depth);
        };
    }

    private Value scalar(int code) {
        if (code == DataType.VOID.code()) {
            in.unsignedByte(); // Tells NULL from an argument that is left out, which mean the same.
            return ScalarValue.NULL;
        } else if (code >= WireTypes.FUNCTION && code <= WireTypes.RESOURCE) {
            if (code == WireTypes.FUNCTION) {
                in.unsignedByte();
            }
            elements.text();
            reading.refuse("a function, code or a handle cannot be sent as a value; write it in the script");
            return ScalarValue.NULL;
        }
        DataType type = typeOf(code);
        if (type.isArray()) {
            throw new MalformedException("a scalar claims the type " + type);
        }
        return Value.of(elements.read(type, 1)).get(0);
    }

    /** A decimal's scale comes just before its elements. */
    private DataType typeOf(int code) {
        DataType type = WireTypes.of(code);
        return type.elementType().isDecimal() ? WireTypes.scaled(type, in.integer()) : type;
    }

    /** A vector or a tuple inside another form. */
    private Value part(int depth) {
        int code = in.unsignedByte();
        Form form = Form.of(in.unsignedByte());
        if (form != Form.VECTOR) {
            throw new MalformedException("a " + form + " stands where a vector must");
        }
        return vector(code, depth);
    }

    private Value vector(int code, int depth) {
        if (code == WireTypes.COMPRESSED) {
            return Value.of(CompressedVectors.read(in, reading));
        }
        int rows = in.count("rows");
        int elementCount = in.integer(); // For an array vector, from some clients. Otherwise 1.
        if (code != DataType.ANY.code()) {
            return Value.of(withWholeRows(column(code, rows), elementCount));
        }
        List<Value> values = new ArrayList<>();
        while (values.size() < rows) {
            values.add(read(depth + 1));
        }
        return new TupleValue(values);
    }

    /** The Java client writes a row's length in 16 bits even if it needs more, so the row would seem to be shorter. */
    private static Column withWholeRows(Column column, int elementCount) {
        long missing = column.type().isArray() ? (long) elementCount - ValueEncoder.elementCount(List.of(column)) : 0;
        if (missing > 0 && missing % (1 << Short.SIZE) == 0) {
            throw new MalformedException("the rows of an array vector lack " + missing
                    + " of its elements; the Java client cannot send a row of more than 65535");
        }
        return column;
    }

    private Column column(int code, int rows) {
        return code == WireTypes.NUMBERED_SYMBOL ? elements.numberedSymbols(rows) : elements.read(typeOf(code), rows);
    }

    private Value pair(Value both) {
        return made(() -> {
            Column column = scalars(both, "a pair");
            if (column.size() != 2) {
                throw new DataException("a pair has two elements, and this one has " + column.size());
            }
            return new PairValue(column.get(0), column.get(1));
        });
    }

    private Value matrix(int depth) {
        int labels = in.unsignedByte();
        Value rowLabels = (labels & 1) == 0 ? null : part(depth);
        Value columnLabels = (labels & 2) == 0 ? null : part(depth);
        int code = in.unsignedByte();
        Form form = Form.of(in.unsignedByte());
        int rows = in.count("rows");
        int columns = in.count("columns");
        if (form != Form.MATRIX || (long) rows * columns > ColumnBuilder.MAX_ROWS) {
            throw new MalformedException("a matrix claims to be a " + form + " of " + rows + " by " + columns);
        }
        Column cells = column(code, rows * columns);
        return made(() -> new MatrixValue(cells, rows, columns)
                .withLabels(
                        rowLabels == null ? null : scalars(rowLabels, "a matrix's labels"),
                        columnLabels == null ? null : scalars(columnLabels, "a matrix's labels")));
    }

    private Value set(Value members) {
        reading.memory.take((long) Values.size(members) * VALUE_BYTES);
        return made(() -> SetValue.of(scalars(members, "a set")));
    }

    private Value dictionary(Value keys, Value values) {
        reading.memory.take(2L * Values.size(keys) * VALUE_BYTES);
        return made(() -> {
            Column keyColumn = scalars(keys, "a dictionary's keys");
            if (keyColumn.size() != Values.size(values)) {
                throw new DataException(
                        "a dictionary has " + keyColumn.size() + " keys and " + Values.size(values) + " values");
            }
            DictionaryValue dictionary = new DictionaryValue(
                    keyColumn.type(),
                    values instanceof VectorValue vector && !vector.type().isArray() && vector.type() != DataType.VOID
                            ? vector.type()
                            : null);
            List<Value> cells = Values.elements(values).orElseThrow();
            for (int row = 0; row < keyColumn.size(); row++) {
                dictionary.put(keyColumn.get(row), cells.get(row));
            }
            return dictionary;
        });
    }

    private Value table(int depth) {
        int rows = in.count("rows");
        int width = in.count("columns");
        if (width > Schema.MAX_COLUMNS) {
            throw new MalformedException("a table claims to have " + width + " columns");
        }
        elements.text(); // The client's name for it.
        List<String> names = List.of(elements.read(DataType.STRING, width).strings());
        List<Value> columns = new ArrayList<>();
        while (columns.size() < width) {
            Value column = part(depth);
            if (Values.size(column) != rows) {
                throw new MalformedException(
                        "a table claims " + rows + " rows, and a column of it " + Values.size(column));
            }
            columns.add(column);
        }
        return made(() -> {
            if (width == 0) {
                throw new DataException("a table needs a column");
            }
            return Value.of(
                    Batch.of(names, columns.stream().map(Values::asCells).toList()));
        });
    }

    private static Column scalars(Value vector, String holder) {
        return Values.asColumn(vector)
                .filter(column -> !column.type().isArray())
                .orElseThrow(() -> new DataException(holder + " must be scalars of one type"));
    }

    /** Puts together parts that have all been read. */
    private Value made(Supplier<Value> making) {
        try {
            return making.get();
        } catch (DataException unfit) {
            reading.refuse(unfit.getMessage());
            return ScalarValue.NULL;
        }
    }
}
