package io.minke.session.wire;

import io.minke.client.wire.PlainRowsCodec;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Fragments;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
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
import io.minke.proto.MatrixShape;
import io.minke.proto.ValueHead;
import io.minke.proto.ValueHead.Form;
import io.minke.proto.ValuePart;
import io.minke.proto.ValuePiece;
import io.minke.session.charts.Chart;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Cuts one value into pieces, and hands each on before it makes the next. */
public final class ValueWriter {
    /** Half of what Minke's own clients take in a message. */
    public static final int MAX_ROW_BYTES = 32 << 20;

    private static final int PIECE_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 256;

    private final boolean batches;
    private final Consumer<ValuePiece> out;
    private final ValuePiece.Builder piece;
    private final List<DictionaryValue> enclosing = new ArrayList<>();
    private long pieceBytes;

    private ValueWriter(int line, boolean batches, Consumer<ValuePiece> out) {
        this.piece = ValuePiece.newBuilder().setLine(line);
        this.batches = batches;
        this.out = out;
    }

    /** Refuses a value that is beyond a limit, perhaps after some of its pieces. */
    public static void write(int line, Value value, boolean batches, Consumer<ValuePiece> out) {
        ValueWriter writer = new ValueWriter(line, batches, out);
        writer.write(value, 0);
        out.accept(writer.piece.setLast(true).build());
    }

    private void write(Value value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new DataException("a node sends values that nest at most " + MAX_DEPTH + " deep");
        }
        if (value instanceof ScalarValue single) {
            writeColumn(head(Form.FORM_SCALAR), Column.repeat(single.scalar(), 1), depth);
        } else if (value instanceof PairValue pair) {
            writeColumn(head(Form.FORM_PAIR), pair.column(), depth);
        } else if (value instanceof VectorValue vector) {
            writeColumn(head(Form.FORM_VECTOR), vector.column(), depth);
        } else if (value instanceof SetValue set) {
            writeColumn(head(Form.FORM_SET), set.column(), depth);
        } else if (value instanceof TupleValue tuple) {
            writeColumn(head(Form.FORM_TUPLE), cells(tuple.elements()), depth);
        } else if (value instanceof MatrixValue matrix) {
            writeMatrix(matrix, depth);
        } else if (value instanceof DictionaryValue dictionary) {
            writeDictionary(dictionary, depth);
        } else if (value instanceof TableValue table) {
            List<Batch> chunks = table.chunks();
            writeRows(
                    head(Form.FORM_TABLE),
                    chunks.isEmpty() ? table.schema() : chunks.get(0).schema(),
                    chunks,
                    depth);
        } else if (value instanceof Chart chart) {
            add(head(Form.FORM_OBJECT).setDisplay(chart.display()).setChart(chart.json()));
        } else {
            add(head(value instanceof Nothing ? Form.FORM_NOTHING : Form.FORM_OBJECT)
                    .setDisplay(value.display()));
        }
    }

    private void writeMatrix(MatrixValue matrix, int depth) {
        MatrixShape.Builder shape = MatrixShape.newBuilder()
                .setRows(matrix.rowCount())
                .setColumns(matrix.columnCount())
                .setHasRowLabels(matrix.rowLabels().isPresent())
                .setHasColumnLabels(matrix.columnLabels().isPresent());
        writeColumn(head(Form.FORM_MATRIX).setMatrix(shape), matrix.cells(), depth);
        matrix.rowLabels().ifPresent(labels -> write(Value.of(labels), depth + 1));
        matrix.columnLabels().ifPresent(labels -> write(Value.of(labels), depth + 1));
    }

    private void writeDictionary(DictionaryValue dictionary, int depth) {
        if (enclosing.contains(dictionary)) {
            add(head(Form.FORM_ENCLOSING).setEnclosing(enclosing.indexOf(dictionary)));
            return;
        }
        // One copy for the keys and the values, since a handler may be changing it.
        Map<Scalar, Value> entries = dictionary.entries();
        Column values = dictionary
                .valueType()
                .map(type -> Values.column(
                        type,
                        entries.values().stream()
                                .map(value -> ((ScalarValue) value).scalar())
                                .toList()))
                .orElseGet(() -> cells(entries.values()));
        Batch rows = Batch.of(
                List.of("key", "value"), List.of(Values.column(dictionary.keyType(), entries.keySet()), values));
        enclosing.add(dictionary);
        writeRows(head(Form.FORM_DICTIONARY), rows.schema(), List.of(rows), depth);
        enclosing.remove(enclosing.size() - 1);
    }

    private static Column cells(Collection<Value> values) {
        ColumnBuilder cells = new ColumnBuilder(DataType.ANY, values.size());
        values.forEach(cells::addObject);
        return cells.build();
    }

    private void writeColumn(ValueHead.Builder head, Column column, int depth) {
        Batch rows = Batch.of(List.of("value"), List.of(column));
        writeRows(head, rows.schema(), List.of(rows), depth);
    }

    private void writeRows(ValueHead.Builder head, Schema schema, List<Batch> chunks, int depth) {
        schema.fields()
                .forEach(field -> head.addColumnsBuilder()
                        .setName(field.name())
                        .setType(field.type().name()));
        add(head.setRowCount(chunks.stream().mapToInt(Batch::rowCount).sum()));
        Schema typed = withoutAny(schema);
        for (Batch chunk : chunks) {
            Batch rows = Batch.generate(typed, index -> chunk.column(typed.name(index)));
            for (int from = 0; from < rows.rowCount(); from += Fragments.MAX_ROWS) {
                addRows(rows.slice(from, Math.min(from + Fragments.MAX_ROWS, rows.rowCount())));
            }
        }
        for (int index = 0; index < schema.size(); index++) {
            if (schema.type(index) == DataType.ANY) {
                for (Batch chunk : chunks) {
                    for (int row = 0; row < chunk.rowCount(); row++) {
                        write(Values.ofCell(chunk.column(index).get(row)), depth + 1);
                    }
                }
            }
        }
    }

    static Schema withoutAny(Schema schema) {
        return new Schema(schema.fields().stream()
                .filter(field -> field.type() != DataType.ANY)
                .toList());
    }

    private void addRows(Batch rows) {
        int count = rows.rowCount();
        // Symbols and plain rows take more on the wire than in memory, so both sizes are looked at.
        if (count == 1 || rows.byteSize() <= PIECE_BYTES) {
            ValuePart part = batches
                    ? ValuePart.newBuilder().setRows(TableMethods.encode(rows)).build()
                    : ValuePart.newBuilder()
                            .setPlainRows(PlainRowsCodec.encode(rows))
                            .build();
            if (count == 1 || part.getSerializedSize() <= PIECE_BYTES) {
                add(part);
                return;
            }
        }
        addRows(rows.slice(0, count / 2));
        addRows(rows.slice(count / 2, count));
    }

    private static ValueHead.Builder head(Form form) {
        return ValueHead.newBuilder().setForm(form);
    }

    private void add(ValueHead.Builder head) {
        add(ValuePart.newBuilder().setHead(head).build());
    }

    private void add(ValuePart part) {
        if (part.getSerializedSize() > MAX_ROW_BYTES) {
            throw new DataException("a node sends rows and texts of at most " + (MAX_ROW_BYTES >> 20)
                    + " MB each, and one here takes " + part.getSerializedSize() + " bytes");
        }
        if (pieceBytes >= PIECE_BYTES) {
            out.accept(piece.build());
            piece.clearParts();
            pieceBytes = 0;
        }
        piece.addParts(part);
        pieceBytes += part.getSerializedSize();
    }
}
