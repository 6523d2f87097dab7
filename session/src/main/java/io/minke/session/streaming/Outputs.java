package io.minke.session.streaming;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.language.builtins.higher.HigherOrder;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Arguments;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.TableValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes an engine's rows to its {@code outputTable} or {@code outputHandler}. */
final class Outputs {
    private final DeclaredTypes columns;
    private final Consumer<Batch> target;
    private final @Nullable Consumer<Batch> callback;
    /** Where the columns of {@code outputElapsedMicroseconds} stand, and how many there are. */
    private final int elapsedAt;

    private final int elapsedCount;

    Outputs(Arguments call, Schema results, Consumer<String> warnings) {
        FunctionValue eachRow = call.gives("callback") ? unary(call, "callback") : null;
        callback = eachRow == null ? null : row -> call.context().call(eachRow, Invocation.of(List.of(Value.of(row))));
        boolean timed = isSet(call, "outputElapsedMicroseconds");
        boolean windows = call.takes("useWindowStartTime");
        int keys = call.gives("keyColumn") ? call.texts("keyColumn").size() : 0;
        elapsedCount = !timed ? 0 : windows ? 1 : 2;
        elapsedAt = call.takes("contextByColumn") || call.takes("matchingColumn")
                ? results.size()
                : keys + (windows ? 1 : 0);
        if (!call.has("outputTable")) {
            if (!call.takes("contextByColumn") || call.has("metrics")) {
                throw call.wrong("outputTable", call.takes("metrics") ? "given with metrics" : "a table");
            }
            columns = new DeclaredTypes(results, "outputTable", warnings);
            target = rows -> {};
            return;
        }
        TableValue table = call.table("outputTable");
        columns = new DeclaredTypes(table.schema(), "outputTable", warnings);
        columns.require(withElapsed(Batch.empty(results), 0, 0).schema(), "the engine gives");
        boolean asTable = isSet(call, "msgAsTable");
        if (call.gives("outputHandler")) {
            FunctionValue handler = unary(call, "outputHandler");
            target = rows -> call.context().call(handler, Invocation.of(List.of(message(rows, asTable))));
        } else {
            target = rows -> table.append(Value.of(rows));
        }
    }

    private static FunctionValue unary(Arguments call, String parameter) {
        FunctionValue function = call.function(parameter);
        if (!HigherOrder.canTake(function, 1)) {
            throw call.wrong(parameter, "a function of one argument");
        }
        return function;
    }

    private static boolean isSet(Arguments call, String parameter) {
        return call.takes(parameter) && call.bool(parameter);
    }

    /** What a handler is called with. */
    static Value message(Batch rows, boolean asTable) {
        return asTable
                ? Value.of(rows)
                : new TupleValue(IntStream.range(0, rows.schema().size())
                        .mapToObj(column -> Values.ofColumn(rows.column(column)))
                        .toList());
    }

    void write(Batch results, long startedNanos, int inputRows) {
        if (results.rowCount() > 0) {
            target.accept(columns.fit(withElapsed(results, (System.nanoTime() - startedNanos) / 1000, inputRows)));
        }
    }

    /** For results that have been written. A row that makes the callback fail does not keep the rest from it. */
    void callBack(Batch results, Consumer<String> onFailure) {
        if (callback == null || results.rowCount() == 0) {
            return;
        }
        Batch rows = columns.fit(results);
        List<String> failures = new ArrayList<>();
        for (int row = 0; row < rows.rowCount(); row++) {
            try {
                callback.accept(rows.slice(row, row + 1));
            } catch (DataException | ScriptException failure) {
                failures.add(failure.getMessage());
            }
        }
        if (!failures.isEmpty()) {
            onFailure.accept("its results are written, but the callback failed for " + failures.size() + " of them: "
                    + failures.get(0));
        }
    }

    private Batch withElapsed(Batch results, long micros, int inputRows) {
        if (elapsedCount == 0) {
            return results;
        }
        List<String> names = results.schema().names();
        List<Column> all = Value.of(results).columns();
        names.addAll(elapsedAt, List.of("elapsed microseconds", "batch rows").subList(0, elapsedCount));
        all.addAll(
                elapsedAt,
                Stream.of(Scalar.of(micros), Scalar.of(inputRows))
                        .limit(elapsedCount)
                        .map(value -> Column.repeat(value, results.rowCount()))
                        .toList());
        return Batch.of(names, all);
    }
}
