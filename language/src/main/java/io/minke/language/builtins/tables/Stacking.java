package io.minke.language.builtins.tables;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.language.builtins.Columns;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Invocation;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Built-ins that make a longer table of one or more others. */
final class Stacking {
    private Stacking() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "unionAll(tableA, [tableB], [byColName=false], [partition])",
                        "The rows of one table and then another's, or of a tuple of tables. Columns match by position"
                                + " or by name. `unionAll(tables, tableB)` appends the tables to tableB.",
                        Stacking::unionAll),
                Builtin.of(
                        "ungroup(X)",
                        "A row for each element of a table's array vectors and columnar tuples.",
                        Stacking::ungroup),
                Builtin.of(
                        "unpivot(obj, [keyColNames], [valueColNames], [func])",
                        "Stacks columns as `value`, beside their keys and their names, or func of those, as `valueType`.",
                        Stacking::unpivot));
    }

    private static Value unionAll(Arguments call) {
        boolean several = call.value("tableA") instanceof TupleValue;
        List<TableValue> tables = new ArrayList<>();
        if (several) {
            for (Value element : Values.elements(call.value("tableA")).orElseThrow()) {
                if (!(element instanceof TableValue table)) {
                    throw call.wrong("tableA", "a table or a tuple of tables");
                }
                tables.add(table);
            }
        } else {
            tables.add(call.as("tableA", TableValue.class, "a table or a tuple of tables"));
            tables.add(call.table("tableB"));
        }
        boolean appending = several && call.value("tableB") instanceof TableValue;
        // Every table in memory is one partition, so the choice makes no difference to its rows.
        for (String parameter : several && !appending ? List.of("tableB", "partition") : List.of("partition")) {
            if (call.has(parameter)) {
                call.bool(parameter);
            }
        }
        if (tables.isEmpty()) {
            throw call.wrong("tableA", "a table or a tuple of tables");
        }
        call.context().checkSize(tables.stream().mapToLong(TableValue::rowCount).sum());
        boolean byName = call.bool("byColName");
        Schema schema = appending
                ? call.table("tableB").schema()
                : byName ? allColumns(tables) : tables.get(0).schema();
        TableValue all = new TableValue(schema, List.of());
        for (TableValue table : tables) {
            if (byName) {
                table.schema().names().forEach(schema::indexOf);
            }
            all.append(byName ? Value.of(Cells.byName(table.toBatch(), schema)) : table);
        }
        if (appending) {
            call.table("tableB").append(all);
        }
        return appending ? call.table("tableB") : all;
    }

    private static Schema allColumns(List<TableValue> tables) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (TableValue table : tables) {
            table.schema()
                    .fields()
                    .forEach(field -> fields.putIfAbsent(field.name().toLowerCase(Locale.ROOT), field));
        }
        return new Schema(List.copyOf(fields.values()));
    }

    private static Value ungroup(Arguments call) {
        TableValue table = call.table("X");
        Batch rows = table.toBatch();
        List<@Nullable List<Column>> cells = new ArrayList<>();
        List<Integer> lengths = null;
        for (int index = 0; index < rows.schema().size(); index++) {
            List<Column> vectors = vectorsOf(rows.column(index));
            cells.add(vectors);
            if (vectors != null) {
                List<Integer> own = vectors.stream().map(Column::size).toList();
                if (lengths != null && !lengths.equals(own)) {
                    throw new DataException("ungroup: the cells of '"
                            + rows.schema().name(index) + "' differ in length from those of an earlier column");
                }
                lengths = own;
            }
        }
        if (lengths == null) {
            return table;
        }
        int[] sources = new int
                [call.context()
                        .checkSize(lengths.stream().mapToLong(length -> length).sum())];
        for (int row = 0, place = 0; row < lengths.size(); place += lengths.get(row++)) {
            Arrays.fill(sources, place, place + lengths.get(row), row);
        }
        List<Column> columns = new ArrayList<>();
        for (List<Column> vectors : cells) {
            columns.add(
                    vectors == null
                            ? rows.column(columns.size()).gather(sources, sources.length)
                            : Values.join(vectors));
        }
        return Value.of(Batch.of(rows.schema().names(), columns));
    }

    /** Each cell's elements, if the column has rows and is an array vector or a tuple of vectors and scalars. */
    private static @Nullable List<Column> vectorsOf(Column column) {
        if (column.size() == 0 || (!column.type().isArray() && column.type() != DataType.ANY)) {
            return null;
        }
        List<Value> cells = Values.elements(Value.of(column)).orElseThrow();
        boolean flat = cells.stream().allMatch(cell -> cell instanceof VectorValue || cell instanceof ScalarValue)
                && cells.stream().anyMatch(VectorValue.class::isInstance);
        return flat ? cells.stream().map(Columns::of).toList() : null;
    }

    private static Value unpivot(Arguments call) {
        Batch rows = call.table("obj").toBatch();
        Schema schema = rows.schema();
        List<Integer> stacked = ColumnChanges.findAll(schema, "valueColNames", call);
        if (stacked.isEmpty()) {
            throw call.wrong("valueColNames", "the names of one or more columns");
        }
        int count = rows.rowCount();
        int[] keyRows = new int[call.context().checkSize((long) count * stacked.size())];
        int[] labelRows = new int[keyRows.length];
        Arrays.setAll(keyRows, row -> row % count);
        Arrays.setAll(labelRows, row -> row / count);
        List<String> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int key :
                call.has("keyColNames") ? ColumnChanges.findAll(schema, "keyColNames", call) : List.<Integer>of()) {
            names.add(schema.name(key));
            columns.add(rows.column(key).gather(keyRows, keyRows.length));
        }
        names.addAll(List.of("valueType", "value"));
        columns.add(labels(stacked.stream().map(schema::name).toList(), call).gather(labelRows, labelRows.length));
        columns.add(Values.join(stacked.stream().map(rows::column).toList()));
        return Value.of(Batch.of(names, columns));
    }

    private static Column labels(List<String> names, Arguments call) {
        if (!call.has("func")) {
            return Column.ofTexts(DataType.SYMBOL, names);
        }
        return Values.cellsOf(names.stream()
                .map(name -> call.context().call(call.function("func"), Invocation.of(List.of(Value.of(name)))))
                .toList());
    }
}
