package io.minke.language.builtins.shapes;

import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import io.minke.functions.ColumnFunction;
import io.minke.functions.rows.ArrayParts;
import io.minke.language.builtins.Builtins;
import io.minke.language.builtins.ColumnCall;
import io.minke.language.builtins.Columns;
import io.minke.language.builtins.Conditions;
import io.minke.language.builtins.Indexing;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Row functions on a script's values. Their kernels know only columns and array vectors. */
public final class RowCalls {
    /** The built-ins here whose result for a row depends on that row alone, so that an engine can call them on blocks. */
    public static final Set<String> ROW_WISE =
            Set.of("rowAt", "rowRank", "rowDenseRank", "rowNext", "rowMove", "byRow");

    private RowCalls() {}

    public static List<Builtin> builtins() {
        return List.of(
                Builtin.of(
                        "byRow(func, X, [Y])",
                        "`func:H`: calls func with each row of a matrix, table, tuple of columns or array vector.",
                        call -> along(call, true)),
                Builtin.of(
                        "byColumn(func, X, [Y])",
                        "`func:V`: as `byRow`, with each column.",
                        call -> along(call, false)),
                Builtin.of(
                        "rowAt(X, [Y])",
                        "From each row, the elements at Y's places or where Y is true; without Y, the places where X is true.",
                        RowCalls::at),
                eachRow("rank", "X, [ascending], [groupNum], [ignoreNA], [tiesMethod], [percent], [precision]"),
                eachRow("denseRank", "X, [ascending], [ignoreNA], [percent]"),
                eachRow("next", "X"),
                eachRow("move", "X, steps"));
    }

    /** Whether a column function is one of a row. */
    public static boolean isRowFunction(String name) {
        return name.startsWith("row") || name.equals("fixedLengthArrayVector");
    }

    /** The {@link SpecialForm} of those. */
    public static Optional<Value> apply(ColumnFunction function, Arguments call) {
        List<@Nullable Value> given = call.bound();
        Value form = given.stream()
                .filter(value -> value != null && Axes.hasAxes(value))
                .findFirst()
                .orElse(null);
        boolean variadic = function.signature().nameAt(0).equals("args");
        if (form == null) {
            if (!variadic) {
                throw call.wrong(function.signature().nameAt(0), "an array vector, a matrix or a tuple of columns");
            }
            return Optional.empty();
        }
        List<@Nullable Value> spread = new ArrayList<>();
        for (Value value : given) {
            if (value == null || !Axes.hasAxes(value)) {
                spread.add(value);
            } else if (variadic && !Axes.isRagged(value)) {
                Axes.columns(value).forEach(column -> spread.add(Value.of(column)));
            } else {
                spread.add(Value.of(Axes.asArrays(value)));
            }
        }
        if (spread.isEmpty()) {
            throw call.wrong("args", "something with columns");
        }
        Value result = new ColumnCall(function).apply(spread);
        return Optional.of(!variadic && Axes.isRagged(result) ? Axes.ofRows(form, Axes.rows(result)) : result);
    }

    private static Builtin eachRow(String function, String parameters) {
        String name = "row" + Character.toUpperCase(function.charAt(0)) + function.substring(1);
        return Builtin.of(name + "(" + parameters + ")", "`" + function + "` along each row.", call -> {
            Builtin inner = Builtins.find(function).orElseThrow();
            Value source = withAxes(call, "X");
            List<Column> rows = Axes.rows(source);
            List<@Nullable Value> arguments = new ArrayList<>(call.bound());
            UnaryOperator<Column> apply = row -> {
                arguments.set(0, Value.of(row));
                return Columns.of(call.context().call(inner, new Invocation(arguments, Map.of(), List.of(), null)));
            };
            return rows.isEmpty() && source instanceof VectorValue arrays
                    ? Value.of(Column.empty(
                            apply.apply(arrays.column().flatten()).type().arrayOf()))
                    : Axes.ofRows(source, rows.stream().map(apply).toList());
        });
    }

    private static Value withAxes(Arguments call, String parameter) {
        if (!Axes.hasAxes(call.value(parameter))) {
            throw call.wrong(parameter, "a matrix, a table, a tuple of vectors or an array vector");
        }
        return call.value(parameter);
    }

    private static Value along(Arguments call, boolean byRow) {
        FunctionValue function = call.function("func");
        Value form = withAxes(call, "X");
        Function<Value, List<Column>> lines = byRow ? Axes::rows : Axes::columns;
        List<Column> firsts = lines.apply(form);
        List<Column> seconds = call.has("Y") ? lines.apply(withAxes(call, "Y")) : firsts;
        if (seconds.size() != firsts.size()) {
            throw call.wrong("Y", "of X's shape");
        }
        List<Value> results = new ArrayList<>();
        for (int line = 0; line < firsts.size(); line++) {
            List<Value> both = List.of(Value.of(firsts.get(line)), Value.of(seconds.get(line)));
            results.add(call.context().call(function, Invocation.of(both.subList(0, call.has("Y") ? 2 : 1))));
        }
        boolean summaries = results.stream().allMatch(ScalarValue.class::isInstance);
        if (summaries && (byRow || Axes.isRagged(form) || form instanceof MatrixValue)) {
            return Value.of(Columns.of(new TupleValue(results)));
        } else if (summaries && form instanceof TupleValue) {
            return new TupleValue(results);
        }
        List<Column> columns = results.stream().map(Columns::of).toList();
        return byRow ? Axes.ofRows(form, columns) : Axes.ofColumns(form, columns);
    }

    private static Value at(Arguments call) {
        Value source = withAxes(call, "X");
        Column cells = Axes.asArrays(source);
        Value index = call.has("Y") ? call.value("Y") : source;
        if (!Axes.hasAxes(index)) {
            Column places = Columns.ofLength(index, cells.size());
            if (!places.type().isIntegral()) {
                throw call.wrong("Y", "integers, or conditions of X's shape");
            }
            return new ColumnCall(ArrayParts.ELEMENT).apply(List.of(Value.of(cells), Value.of(places)));
        }
        Column choices = Axes.asArrays(index);
        if (choices.size() != cells.size() || (!call.has("Y") && choices.type().elementType() != DataType.BOOL)) {
            throw call.has("Y") ? call.wrong("Y", "of as many rows as X") : call.wrong("X", "conditions, without Y");
        }
        ColumnBuilder chosen = new ColumnBuilder(call.has("Y") ? cells.type() : DataType.INT.arrayOf(), cells.size());
        for (int row = 0; row < cells.size(); row++) {
            Column choice = choices.getArray(row);
            chosen.addArray(
                    call.has("Y")
                            ? Columns.of(Indexing.get(Value.of(cells.getArray(row)), List.of(Value.of(choice))))
                            : Column.ofInts(DataType.INT, Conditions.trueRows(choice)));
        }
        Value arrays = Value.of(chosen.build());
        return source instanceof TupleValue && Axes.isRagged(source) ? Axes.ofRows(source, Axes.rows(arrays)) : arrays;
    }
}
