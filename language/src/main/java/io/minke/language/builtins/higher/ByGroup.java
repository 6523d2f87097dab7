package io.minke.language.builtins.higher;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.language.builtins.Alignment;
import io.minke.language.builtins.Columns;
import io.minke.language.builtins.Grouping;
import io.minke.language.builtins.Iteration;
import io.minke.language.builtins.Sorting;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Built-ins that call a function on groups of rows. */
final class ByGroup {
    private ByGroup() {}

    static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "contextby(func, funcArgs, groupingCol, [sortingCol], [semanticFilter=1], [containArgsOfHighOrderFunc=false])",
                        "`func:X`: calls func on each group, and gives each row its result. Of a table it takes all the columns (0),"
                                + " numbers (1), times (2), texts (3), or numbers and times (4).",
                        ByGroup::context),
                Builtin.of(
                        "segmentby(func, funcArgs, segment)",
                        "As `contextby`, where a group is a run of equal values.",
                        ByGroup::segments),
                Builtin.of(
                        "groupby(func, funcArgs, groupingCol)",
                        "`func:G`: a table of each group's key and its result, in the order of the keys.",
                        ByGroup::summary),
                Builtin.of(
                        "pivot(func, funcArgs, rowAlignCol, colAlignCol)",
                        "A matrix of an aggregate for each pair of keys, which are its labels.",
                        ByGroup::pivot),
                Builtin.of(
                        "aggrTopN(func, funcArgs, sortingCol, top, [ascending=true])",
                        "An aggregate of the first `top` rows by sortingCol, or of that share of them if top is below 1.",
                        ByGroup::top),
                Builtin.of(
                        "talib(func, args, ...)",
                        "Calls func from the first row in which no vector is null, as TA-Lib does.",
                        ByGroup::fromFirstValue));
    }

    private static List<Column> keys(Arguments call, Operands operands, String parameter) {
        Value value = call.value(parameter);
        return (value instanceof TupleValue tuple && Axes.hasAxes(tuple) ? tuple.elements() : List.of(value))
                .stream().map(key -> operands.beside(parameter, key)).toList();
    }

    private static Value context(Arguments call) {
        Operands operands = new Operands(call);
        if (!call.bool("containArgsOfHighOrderFunc")
                && call.value("funcArgs") instanceof TupleValue tuple
                && !tuple.isColumnar()
                && tuple.elements().stream()
                        .anyMatch(part -> part instanceof TupleValue own && !own.isColumnar() && Axes.hasAxes(own))) {
            throw call.wrong("containArgsOfHighOrderFunc", "true, since funcArgs holds a tuple of columns");
        }
        int[][] groups = Grouping.of(keys(call, operands, "groupingCol")).members();
        if (call.has("sortingCol")) {
            List<Column> order = keys(call, operands, "sortingCol");
            for (int[] rows : groups) {
                int[] places = Sorting.order(Sorting.ascending(
                        order.stream().map(key -> key.gather(rows, rows.length)).toList()));
                int[] unsorted = rows.clone();
                Arrays.setAll(rows, at -> unsorted[places[at]]);
            }
        }
        int filter = call.integer("semanticFilter", 0, 4);
        return operands.eachColumnOrOfTable(
                type -> switch (filter) {
                    case 1 -> type.isNumeric() && type != DataType.BOOL;
                    case 2 -> type.isTemporal();
                    case 3 -> type == DataType.STRING || type == DataType.SYMBOL;
                    case 4 -> (type.isNumeric() && type != DataType.BOOL) || type.isTemporal();
                    default -> true;
                },
                own -> spread(own, groups));
    }

    private static Value segments(Arguments call) {
        Operands operands = new Operands(call);
        int[] keys = Grouping.of(keys(call, operands, "segment")).groupOfRow();
        int[] starts = IntStream.rangeClosed(0, keys.length)
                .filter(row -> row == 0 || row == keys.length || keys[row] != keys[row - 1])
                .toArray();
        int[][] groups = new int[starts.length - 1][];
        Arrays.setAll(
                groups,
                group -> IntStream.range(starts[group], starts[group + 1]).toArray());
        return operands.eachColumn(own -> spread(own, groups));
    }

    /** Each group's results, at its own rows. */
    private static Column spread(Operands operands, int[][] groups) {
        if (groups.length == 0) {
            return operands.collect(List.of());
        }
        List<Column> parts = new ArrayList<>();
        int[] places = new int[operands.rowCount()];
        int done = 0;
        for (int[] rows : groups) {
            Value result = operands.callOn(rows);
            parts.add(Columns.ofLength(
                    result instanceof MatrixValue row
                                    && rows.length == row.columnCount()
                                    && row.rowCount() != rows.length
                            ? new TupleValue(Iteration.parts(row))
                            : result,
                    rows.length));
            for (int row : rows) {
                places[row] = done++;
            }
        }
        Column all = parts.stream().anyMatch(part -> part.type() == DataType.ANY)
                ? Values.cellsOf(parts.stream()
                        .flatMap(part -> Iteration.parts(Value.of(part)).stream())
                        .toList())
                : Values.join(parts);
        return all.gather(places, places.length);
    }

    /** The groups' rows, in the order of their keys. */
    private static int[][] sortedGroups(List<Column> keys) {
        return Grouping.inKeyOrder(keys).members();
    }

    private static Column keysOf(Column key, int[][] groups) {
        return key.gather(Arrays.stream(groups).mapToInt(rows -> rows[0]).toArray(), groups.length);
    }

    private static Value summary(Arguments call) {
        Operands operands = new Operands(call);
        List<Column> keys = keys(call, operands, "groupingCol");
        int[][] groups = sortedGroups(keys);
        List<String> written = call.namesIn("groupingCol");
        List<String> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column key : keys) {
            String name = written.size() == keys.size() ? written.get(names.size()) : "";
            name = name.isEmpty() ? "groupingKey" : name;
            names.add(names.contains(name) ? name + names.size() : name);
            columns.add(keysOf(key, groups));
        }
        String operand = call.namesIn("funcArgs").stream().findFirst().orElse("");
        names.add(call.function("func").name() + (operand.isEmpty() ? "" : "_" + operand));
        columns.add(operands.collect(Arrays.stream(groups).map(operands::callOn).toList()));
        return Value.of(Batch.of(names, columns));
    }

    private static Value pivot(Arguments call) {
        Operands operands = new Operands(call);
        Column rowKey = operands.beside("rowAlignCol", call.value("rowAlignCol"));
        Column columnKey = operands.beside("colAlignCol", call.value("colAlignCol"));
        Column rowLabels = keysOf(rowKey, sortedGroups(List.of(rowKey)));
        Column columnLabels = keysOf(columnKey, sortedGroups(List.of(columnKey)));
        int[][] groups = Grouping.of(List.of(rowKey, columnKey)).members();
        int[] rows = Alignment.placesOf(keysOf(rowKey, groups), rowLabels);
        int[] columns = Alignment.placesOf(keysOf(columnKey, groups), columnLabels);
        int[] groupOfCell = new int[call.context().checkSize((long) rowLabels.size() * columnLabels.size())];
        Arrays.fill(groupOfCell, -1);
        for (int group = 0; group < groups.length; group++) {
            groupOfCell[columns[group] * rowLabels.size() + rows[group]] = group;
        }
        Column results =
                operands.collect(Arrays.stream(groups).map(operands::callOn).toList());
        return new MatrixValue(results.gatherOrNull(groupOfCell), rowLabels.size(), columnLabels.size())
                .withLabels(rowLabels, columnLabels);
    }

    private static Value top(Arguments call) {
        Operands operands = new Operands(call);
        Column key = operands.beside("sortingCol", call.value("sortingCol"));
        double top = call.number("top");
        boolean share = !call.scalar("top").type().isIntegral();
        if (top <= 0 || (share && top >= 1)) {
            throw call.wrong("top", "a positive integer, or a share between 0 and 1");
        }
        // In decimals, since 100 * 0.29 is just under 29 as a double.
        long count = share
                ? Math.max(
                        1,
                        BigDecimal.valueOf(top)
                                .multiply(BigDecimal.valueOf(key.size()))
                                .longValue())
                : (long) top;
        int[] order = Sorting.order(List.of(new Sorting.Key(key, !call.bool("ascending"), null)));
        return operands.callOn(Arrays.copyOf(order, (int) Math.min(count, order.length)));
    }

    private static Value fromFirstValue(Arguments call) {
        List<Value> given = call.from(1);
        return new Operands(call, given).eachColumnOrOfTable(DataType::isNumeric, own -> {
            int count = own.rowCount();
            int start = own.firstComplete();
            Column results = Columns.ofLength(own.callOn(start, count), count - start);
            return Values.join(List.of(Column.repeat(Scalar.NULL, start), results));
        });
    }
}
