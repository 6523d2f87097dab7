package io.minke.language.builtins;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.functions.rows.ArrayParts;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.PairValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Reads and sets the parts of a value: {@code x[i]}, {@code x[2:5]}, {@code x[x > 0]}, {@code t.price}. */
public final class Indexing {
    private Indexing() {}

    public static Value get(Value target, List<Value> indexes) {
        Value index = indexes.get(0);
        if (indexes.size() <= 2 && target instanceof MatrixValue matrix) {
            return MatrixIndexing.get(matrix, indexes);
        } else if (indexes.size() == 2 && target instanceof TableValue table) {
            Value chosen = indexes.get(1).equals(ScalarValue.NULL) ? table : columnsOf(table, indexes.get(1));
            return index.equals(ScalarValue.NULL) ? chosen : rows(chosen, index);
        } else if (indexes.size() == 2 && Axes.isRagged(target)) {
            Value chosen = indexes.get(1).equals(ScalarValue.NULL) ? target : ofEachRow(target, indexes.get(1));
            return index.equals(ScalarValue.NULL) ? chosen : rows(chosen, index);
        } else if (indexes.size() > 1 && (target instanceof TupleValue || target instanceof DictionaryValue)) {
            return nested(target, indexes);
        } else if (indexes.size() != 1) {
            throw new DataException(target.describe() + " does not take " + indexes.size() + " indexes");
        } else if (target instanceof DictionaryValue dictionary) {
            return index instanceof ScalarValue key
                    ? dictionary.get(key.scalar())
                    : dictionary.getAll(Places.column(index));
        } else if (Axes.isRagged(index)) {
            return byRows(target, index);
        } else if (index instanceof MatrixValue places && target instanceof VectorValue) {
            return places.withCells(Columns.of(rows(target, Value.of(places.cells()))));
        } else if (Axes.isRagged(target) && !(index instanceof VectorValue)) {
            return ofEachRow(target, index);
        } else if (target instanceof TableValue table && Places.isText(index)) {
            return index instanceof ScalarValue
                    ? columnsOf(table, index)
                    : new TupleValue(Iteration.parts(index).stream()
                            .map(name -> columnsOf(table, name))
                            .toList());
        }
        return rows(target, index);
    }

    /** The elements of a vector or tuple, or the rows of a table or an array vector. */
    public static Value rows(Value target, Value index) {
        if (target instanceof VectorValue vector) {
            int[] places = Places.of(index, vector.size());
            if (index instanceof ScalarValue) {
                return places[0] == Places.OUTSIDE
                        ? Values.ofCell(Scalar.nullOf(vector.type()))
                        : vector.get(places[0]);
            }
            return Value.of(vector.column().gatherOrNull(places));
        } else if (target instanceof PairValue pair) {
            return rows(Value.of(pair.column()), index);
        } else if (target instanceof TupleValue tuple) {
            List<Value> found = new ArrayList<>();
            for (int place : Places.of(index, tuple.size())) {
                found.add(
                        place == Places.OUTSIDE
                                ? ScalarValue.NULL
                                : tuple.elements().get(place));
            }
            return index instanceof ScalarValue ? found.get(0) : tuple.withElements(found);
        } else if (target instanceof TableValue table) {
            return rowsOf(table, index);
        }
        throw new DataException(target.describe() + " has no elements to index");
    }

    public static Value member(Value target, String name) {
        if (target instanceof TableValue || target instanceof DictionaryValue) {
            return get(target, List.of(Value.of(name)));
        }
        throw new DataException(
                target.describe() + " has no member '" + name + "'; to call a function, write ." + name + "()");
    }

    public static void set(Value target, List<Value> indexes, Value value) {
        Value index = indexes.get(0);
        if (target instanceof MatrixValue matrix && indexes.size() <= 2) {
            MatrixIndexing.set(matrix, indexes, value);
        } else if (target instanceof TableValue table && indexes.size() == 2) {
            setCells(table, indexes, value);
        } else if (indexes.size() == 1) {
            set(target, index, value);
        } else if (target instanceof DictionaryValue dictionary
                && dictionary.valueType().isPresent()) {
            // Its values have no parts, so the indexes are keys.
            set(target, Values.vectorOrTuple(indexes), value);
        } else if (index instanceof ScalarValue
                && (target instanceof TupleValue || target instanceof DictionaryValue)) {
            set(part(target, index), indexes.subList(1, indexes.size()), value);
        } else {
            throw new DataException(
                    "cannot assign to a part of " + target.describe() + " by " + indexes.size() + " indexes");
        }
    }

    public static void set(Value target, Value index, Value value) {
        if (target instanceof VectorValue vector && !vector.type().isArray()) {
            int[] places = Places.existing(Places.of(index, vector.size()), vector);
            vector.set(
                    places, Values.fit(Columns.ofLength(value, places.length), vector.type(), "the vector's elements"));
        } else if (target instanceof TupleValue tuple) {
            int[] places = Places.existing(Places.of(index, tuple.size()), tuple);
            List<Value> each = index instanceof ScalarValue
                    ? List.of(value)
                    : Values.elements(value).orElse(Collections.nCopies(places.length, value));
            if (each.size() != places.length) {
                throw new DataException(places.length + " elements cannot be given " + value.describe());
            }
            for (int at = 0; at < places.length; at++) {
                tuple.set(places[at], each.get(at));
            }
        } else if (target instanceof DictionaryValue dictionary) {
            Dictionaries.put(dictionary, index, value);
        } else if (target instanceof MatrixValue matrix) {
            MatrixIndexing.set(matrix, List.of(index), value);
        } else if (target instanceof TableValue table && Places.isText(index)) {
            setColumns(table, index, value);
        } else {
            throw new DataException("cannot assign to a part of " + target.describe() + " by " + index.describe());
        }
    }

    /** What an assignment to a deeper part goes through. */
    public static Value part(Value target, Value index) {
        return target instanceof TupleValue ? rows(target, index) : get(target, List.of(index));
    }

    private static void setColumns(TableValue table, Value names, Value value) {
        List<Value> each = names instanceof ScalarValue ? List.of(value) : Iteration.parts(value);
        Column all = Places.column(names);
        if (each.size() != all.size()) {
            throw new DataException(all.size() + " columns cannot be given " + value.describe());
        }
        List<Column> columns = each.stream()
                .map(part -> Columns.ofLength(part, table.rowCount()))
                .toList();
        for (int at = 0; at < columns.size(); at++) {
            table.setColumn(all.getText(at), columns.get(at));
        }
    }

    private static void setCells(TableValue table, List<Value> indexes, Value value) {
        Value name = indexes.get(1);
        if (!(name instanceof ScalarValue) || !Places.isText(name)) {
            throw new DataException("a table's cells are assigned as t[rows, `name] = value; or use update");
        }
        Value column = columnsOf(table, name).copy();
        set(column, indexes.get(0), value);
        table.setColumn(name.display(), Values.asCells(column));
    }

    private static Value nested(Value target, List<Value> indexes) {
        Value outer = part(target, indexes.get(0));
        List<Value> rest = indexes.subList(1, indexes.size());
        return indexes.get(0) instanceof ScalarValue
                ? get(outer, rest)
                : Values.vectorOrTuple(Iteration.parts(outer).stream()
                        .map(inner -> get(inner, rest))
                        .toList());
    }

    /** As in DolphinDB, a number or a range picks from every row of an array vector, and a vector picks rows. */
    private static Value ofEachRow(Value target, Value index) {
        Value arrays = Value.of(Axes.asArrays(target));
        if (!(index instanceof PairValue range)) {
            if (!(index instanceof ScalarValue)) {
                throw new DataException("the elements of an array vector's rows are picked by a number or a range");
            }
            return new ColumnCall(ArrayParts.ELEMENT).apply(List.of(arrays, index));
        }
        Value parts = new ColumnCall(ArrayParts.RANGE)
                .apply(List.of(arrays, Value.of(range.first()), Value.of(range.second())));
        return Axes.ofRows(target, Axes.rows(parts));
    }

    /** Each row of the index picks from its own row of an array vector, or from the whole of a vector. */
    private static Value byRows(Value target, Value index) {
        List<Column> choices = Axes.rows(index);
        List<Column> sources =
                Axes.isRagged(target) ? Axes.rows(target) : Collections.nCopies(choices.size(), Columns.of(target));
        if (sources.size() != choices.size()) {
            throw new DataException(target.describe() + " cannot be indexed by " + index.describe());
        }
        List<Column> picked = new ArrayList<>();
        for (int row = 0; row < choices.size(); row++) {
            picked.add(Columns.of(rows(Value.of(sources.get(row)), Value.of(choices.get(row)))));
        }
        return picked.isEmpty() && target instanceof VectorValue vector
                ? Value.of(Column.empty(vector.type().elementType().arrayOf()))
                : Axes.ofRows(Axes.isRagged(target) ? target : index, picked);
    }

    private static Value rowsOf(TableValue table, Value index) {
        if (index instanceof PairValue range) {
            long from = Places.bound(range.first(), 0);
            long to = Places.bound(range.second(), table.rowCount());
            if (0 <= from && from <= to && to <= table.rowCount()) {
                return table.slice((int) from, (int) to);
            }
        }
        int[] rows = Places.existing(Places.of(index, table.rowCount()), table);
        return index instanceof ScalarValue
                ? Values.row(table.slice(rows[0], rows[0] + 1), 0)
                : Value.of(table.toBatch().gather(rows, rows.length));
    }

    private static Value columnsOf(TableValue table, Value index) {
        Schema schema = table.schema();
        Column asked = Places.column(index);
        int[] places = Places.isText(index)
                ? IntStream.range(0, asked.size())
                        .map(at -> schema.indexOf(asked.getText(at)))
                        .toArray()
                : Places.of(index, schema.size());
        if (Arrays.stream(places).anyMatch(place -> place == Places.OUTSIDE)) {
            throw new DataException("an index is out of range for the table's " + schema.size() + " columns");
        }
        if (index instanceof ScalarValue) {
            return Values.ofColumn(table.column(places[0])).frozen();
        }
        Schema chosen =
                new Schema(Arrays.stream(places).mapToObj(schema.fields()::get).toList());
        return Value.of(Batch.generate(chosen, at -> table.column(places[at])));
    }
}
