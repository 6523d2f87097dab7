package io.minke.engines.windows;

import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.Field;
import io.minke.columnar.Fitting;
import io.minke.columnar.Scalar;
import io.minke.language.value.Arguments;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What one metric shows for a window without rows: a constant, or first its key's previous result, if it has one. */
record Fill(boolean forward, Column constant) {
    static boolean isAskedFor(Arguments arguments) {
        return arguments.takes("fill") && !isWord(arguments.value("fill"), "none");
    }

    private static boolean isWord(Value value, String word) {
        return value instanceof ScalarValue single
                && single.scalar().type().isText()
                && single.scalar().asText().equalsIgnoreCase(word);
    }

    /** One for each metric. Without a fill it is null, for a short window that is empty beside a longer one. */
    static List<Fill> listed(Arguments arguments, List<Field> metrics) {
        Value given = isAskedFor(arguments) ? arguments.value("fill") : ScalarValue.NULL;
        List<Value> methods = Values.elements(given).orElse(Collections.nCopies(metrics.size(), given));
        if (methods.size() != metrics.size() || methods.stream().anyMatch(method -> isWord(method, "none"))) {
            throw arguments.wrong(
                    "fill",
                    "'none', or else 'null', 'ffill' or a value, for all the " + metrics.size()
                            + " metrics or for each");
        }
        return IntStream.range(0, metrics.size())
                .mapToObj(index -> of(arguments, methods.get(index), metrics.get(index)))
                .toList();
    }

    private static Fill of(Arguments arguments, Value method, Field metric) {
        if (isWord(method, "null") || isWord(method, "ffill") || method.equals(ScalarValue.NULL)) {
            return new Fill(isWord(method, "ffill"), Column.repeat(Scalar.nullOf(metric.type()), 1));
        }
        try {
            Column value = Values.asCells(method);
            if (metric.type().isArray()) {
                value = Column.ofArrays(value.type(), List.of(value));
            }
            if (value.size() == 1) {
                return new Fill(false, Fitting.fit(value, metric));
            }
        } catch (DataException unfit) {
            // Said below.
        }
        throw arguments
                .signature()
                .wrongArgument(
                        "the fill of " + metric.name(),
                        "'null', 'ffill' or a value that " + metric.type() + " holds",
                        method.describe());
    }
}
