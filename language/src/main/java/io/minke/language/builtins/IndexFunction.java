package io.minke.language.builtins;

import io.minke.columnar.Column;
import io.minke.columnar.ColumnBuilder;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.Invocation;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import java.util.List;

/** Indexing as a function. */
final class IndexFunction {
    private IndexFunction() {}

    static List<Builtin> builtins() {
        return List.of(Builtin.of(
                "at(X, [index])",
                "`X[index]`, where a tuple is several indexes or a function's arguments. Without index, the places where X is true, or each place X times.",
                IndexFunction::at));
    }

    private static Value at(Arguments call) {
        Value source = call.value("X");
        if (call.has("index")) {
            Value index = call.value("index");
            List<Value> indexes = index instanceof TupleValue tuple && !tuple.isColumnar() && tuple.size() > 0
                    ? tuple.elements()
                    : List.of(index);
            return source instanceof FunctionValue function
                    ? call.context().call(function, Invocation.of(indexes))
                    : Indexing.get(source, indexes);
        }
        Column counts = source instanceof MatrixValue matrix ? matrix.cells() : call.vector("X");
        if (counts.type() == DataType.BOOL) {
            return Value.of(Column.ofInts(DataType.INT, Conditions.trueRows(counts)));
        } else if (!counts.type().isIntegral()) {
            throw call.wrong("X", "conditions or integers, without index");
        }
        ColumnBuilder places = new ColumnBuilder(DataType.INT, counts.size());
        for (int place = 0; place < counts.size(); place++) {
            long count = Math.min(Integer.MAX_VALUE, Math.max(0, counts.getLong(place)));
            call.context().checkSize(places.size() + count);
            places.addAll(Column.repeat(Scalar.of(place), (int) count));
        }
        return Value.of(places.build());
    }
}
