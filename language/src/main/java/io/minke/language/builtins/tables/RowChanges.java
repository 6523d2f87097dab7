package io.minke.language.builtins.tables;

import io.minke.columnar.Column;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.language.builtins.Columns;
import io.minke.language.builtins.Sorting;
import io.minke.language.builtins.metacode.MetacodeBuiltins;
import io.minke.language.sql.Changes;
import io.minke.language.sql.Queries;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.MetacodeValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.SharedVariables;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Built-ins that change a table's rows. */
final class RowChanges {
    private RowChanges() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "tableInsert(table, args, ...)",
                        "Adds a table's rows, or a value or vector for each column, also as a tuple or a dictionary."
                                + " Returns by how many rows the table grew.",
                        RowChanges::insert),
                Builtin.of(
                        "sortBy!(table, sortColumns, [sortDirections])",
                        "Sorts a table by columns or by metacode, each rising unless its direction is false.",
                        ColumnChanges.changing(RowChanges::sort)),
                Builtin.of(
                        "update!(table, colNames, newValues, [filter])",
                        "Sets columns to the values of metacode, in the rows for which the metacode of filter is true.",
                        ColumnChanges.changing((table, call) -> Changes.update(
                                table,
                                call.texts("colNames"),
                                MetacodeBuiltins.pieces(call, "newValues"),
                                MetacodeBuiltins.pieces(call, "filter"),
                                call.context()))));
    }

    private static Value insert(Arguments call) {
        TableValue table = tableOrName(call);
        TableValue rows = rowsOf(call.from(1), table.appendedSchema(), call);
        int count = rows.rowCount();
        // The rows of a handle are not in this process, and are not fetched just to be counted.
        int before = table.isHandle() ? 0 : table.rowCount();
        call.context().checkSize((long) before + count);
        table.append(rows);
        return Value.of(table.key().isPresent() ? table.rowCount() - before : count);
    }

    private static TableValue tableOrName(Arguments call) {
        Value table = call.value("table");
        if (table instanceof ScalarValue) {
            String name = call.text("table");
            SharedVariables shared = call.context().shared();
            table = Optional.ofNullable(
                            call.context().capture(Set.of(name)).variables().get(name))
                    .or(() -> Optional.ofNullable(shared.get(name)))
                    .or(() -> shared.findStored(name))
                    .orElse(table);
        }
        if (table instanceof TableValue found) {
            return found;
        }
        throw call.wrong("table", "a table, or the name of a shared table, of one of the script's or of a catalog's");
    }

    private static TableValue rowsOf(List<Value> values, Schema schema, Arguments call) {
        Value only = values.size() == 1 ? values.get(0) : Nothing.NOTHING;
        if (only instanceof TableValue given) {
            return given;
        }
        if (only instanceof DictionaryValue dictionary) {
            List<Value> cells = new ArrayList<>(Collections.nCopies(schema.size(), ScalarValue.NULL));
            dictionary
                    .entries()
                    .forEach(
                            (name, value) -> cells.set(ColumnChanges.find(schema, name.asText(), "args", call), value));
            return Value.of(Cells.rowsOf(cells, schema));
        }
        boolean spread = only instanceof TupleValue tuple
                ? schema.size() > 1 || tuple.size() == 1
                : only instanceof VectorValue && schema.size() > 1;
        return Value.of(Cells.rowsOf(spread ? Values.elements(only).orElseThrow() : values, schema));
    }

    private static void sort(TableValue table, Arguments call) {
        Value given = call.value("sortColumns");
        boolean computed = given instanceof MetacodeValue
                || (given instanceof TupleValue tuple
                        && tuple.elements().stream().anyMatch(MetacodeValue.class::isInstance));
        List<Column> columns = computed
                ? MetacodeBuiltins.pieces(call, "sortColumns").stream()
                        .flatMap(code -> Queries.columns(code, table, call.context()).stream())
                        .toList()
                : ColumnChanges.findAll(table.schema(), "sortColumns", call).stream()
                        .map(table::column)
                        .toList();
        if (columns.isEmpty()) {
            throw call.wrong("sortColumns", "one or more columns");
        }
        Column rising = call.has("sortDirections")
                ? Columns.argument(call, "sortDirections")
                : Column.repeat(Scalar.of(true), 1);
        List<Sorting.Key> keys = new ArrayList<>();
        for (Column column : columns) {
            boolean fits = rising.type().isNumeric() && (rising.size() == 1 || rising.size() == columns.size());
            double direction = fits ? rising.getDouble(rising.size() == 1 ? 0 : keys.size()) : -1;
            if (direction != 0 && direction != 1) {
                throw call.wrong("sortDirections", "true or false, for all the columns or for each");
            }
            keys.add(new Sorting.Key(column, direction == 0, null));
        }
        table.replace(table.toBatch().gather(Sorting.order(keys), table.rowCount()));
    }
}
