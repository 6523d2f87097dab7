package io.minke.session.wire;

import io.minke.client.wire.Schemas;
import io.minke.client.wire.TableMethods;
import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Schema;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.HostObject;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.SetValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.proto.MatrixShape;
import io.minke.proto.ValueHead;
import io.minke.proto.ValuePart;
import io.minke.session.charts.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** Puts a value together from the parts that {@link ValueWriter} made of it, with rows as batches. */
public final class ValueReader {
    /** A value of which only the text has come. */
    private record Shown(String display) implements HostObject {
        @Override
        public String typeName() {
            return "value on a node";
        }

        @Override
        public List<Builtin> methods() {
            return List.of();
        }
    }

    private final Queue<ValuePart> parts;
    private final List<DictionaryValue> enclosing = new ArrayList<>();

    private ValueReader(Queue<ValuePart> parts) {
        this.parts = parts;
    }

    /** Takes the parts out as it goes, so that a large value is not held twice. */
    public static Value read(Queue<ValuePart> parts) {
        return new ValueReader(parts).next();
    }

    private Value next() {
        ValueHead head = parts.remove().getHead();
        return switch (head.getForm()) {
            case FORM_SCALAR -> Value.of(column(head).get(0));
            case FORM_PAIR -> {
                Column both = column(head);
                yield new PairValue(both.get(0), both.get(1));
            }
            case FORM_VECTOR -> Value.of(column(head));
            case FORM_SET -> SetValue.of(column(head));
            case FORM_TUPLE ->
                new TupleValue(
                        Stream.generate(this::next).limit(head.getRowCount()).toList());
            case FORM_MATRIX -> matrix(head);
            case FORM_DICTIONARY -> dictionary(head);
            case FORM_TABLE -> table(head);
            case FORM_OBJECT -> head.getChart().isEmpty() ? new Shown(head.getDisplay()) : new Chart(head.getChart());
            case FORM_NOTHING -> Nothing.NOTHING;
            case FORM_ENCLOSING -> enclosing.get(head.getEnclosing());
            case FORM_UNSPECIFIED, UNRECOGNIZED ->
                throw new DataException("the node has sent a form of value that this release does not know");
        };
    }

    private MatrixValue matrix(ValueHead head) {
        MatrixShape shape = head.getMatrix();
        return new MatrixValue(column(head), shape.getRows(), shape.getColumns())
                .withLabels(
                        shape.getHasRowLabels() ? column(parts.remove().getHead()) : null,
                        shape.getHasColumnLabels() ? column(parts.remove().getHead()) : null);
    }

    private DictionaryValue dictionary(ValueHead head) {
        Schema schema = Schemas.of(head.getColumnsList());
        DictionaryValue dictionary =
                new DictionaryValue(schema.type(0), schema.type(1) == DataType.ANY ? null : schema.type(1));
        enclosing.add(dictionary);
        Batch entries = table(head).toBatch();
        enclosing.remove(enclosing.size() - 1);
        for (int row = 0; row < entries.rowCount(); row++) {
            dictionary.put(
                    entries.column(0).get(row), Values.ofCell(entries.column(1).get(row)));
        }
        return dictionary;
    }

    private Column column(ValueHead head) {
        return table(head).column(0);
    }

    private TableValue table(ValueHead head) {
        Schema schema = Schemas.of(head.getColumnsList());
        Schema typed = ValueWriter.withoutAny(schema);
        List<Batch> chunks = new ArrayList<>();
        int left = typed.size() == 0 ? 0 : head.getRowCount();
        while (left > 0) {
            Batch chunk = TableMethods.decode(parts.remove().getRows());
            chunks.add(chunk);
            left -= chunk.rowCount();
        }
        TableValue rows = new TableValue(typed, chunks);
        return typed.size() == schema.size()
                ? rows
                : Value.of(Batch.generate(
                        schema,
                        index -> schema.type(index) == DataType.ANY
                                ? cells(head.getRowCount())
                                : rows.column(schema.name(index))));
    }

    private Column cells(int count) {
        ColumnBuilder cells = new ColumnBuilder(DataType.ANY, count);
        for (int row = 0; row < count; row++) {
            Value cell = next();
            cells.addObject(cell.equals(ScalarValue.NULL) ? null : cell);
        }
        return cells.build();
    }
}
