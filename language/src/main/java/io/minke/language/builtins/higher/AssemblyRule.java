package io.minke.language.builtins.higher;

import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Scalar;
import io.minke.language.builtins.Forms;
import io.minke.language.builtins.shapes.Axes;
import io.minke.language.builtins.shapes.Reshaping;
import io.minke.language.value.Arguments;
import io.minke.language.value.DictionaryValue;
import io.minke.language.value.FunctionValue;
import io.minke.language.value.MatrixValue;
import io.minke.language.value.Nothing;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.TupleValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import io.minke.language.value.VectorValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules by which the results of several calls become one value. */
enum AssemblyRule {
    /** Scalars make a vector, vectors of one length a matrix, and dictionaries a table. */
    DEFAULT("D"),
    /** As the default, with every result converted to the type of the first. */
    CONSISTENT("C"),
    TUPLE("U"),
    /** As the default, but vectors make a tuple. */
    KDB("K");

    static final String PARAMETERS = "[assembleRule], [consistent]";

    private final String letter;

    AssemblyRule(String letter) {
        this.letter = letter;
    }

    String letter() {
        return letter;
    }

    static Optional<AssemblyRule> named(String letter) {
        return Arrays.stream(values())
                .filter(rule -> rule.letter.equals(letter))
                .findFirst();
    }

    static AssemblyRule of(Arguments call) {
        if (call.has("consistent")) {
            return call.bool("consistent") ? CONSISTENT : DEFAULT;
        } else if (!call.has("assembleRule")) {
            return DEFAULT;
        }
        Scalar rule = call.scalar("assembleRule");
        return named(rule.asText()).orElseGet(() -> switch (rule.asText()) {
            case "0", "false" -> DEFAULT;
            case "1", "true" -> CONSISTENT;
            case "2" -> TUPLE;
            case "3" -> KDB;
            default -> throw call.wrong("assembleRule", "\"D\", \"C\", \"U\" or \"K\", or 0 to 3");
        });
    }

    /** {@code source} is what the results stand for the parts of: it gives a dictionary its keys, a matrix its labels. */
    Value assemble(List<Value> given, Value source) {
        if (!given.isEmpty() && given.stream().allMatch(Nothing.class::isInstance)) {
            return Nothing.NOTHING;
        }
        List<Value> results = new ArrayList<>(given);
        results.replaceAll(result -> result instanceof Nothing ? ScalarValue.NULL : result);
        Value model = results.stream()
                .filter(result -> !result.equals(ScalarValue.NULL))
                .findFirst()
                .orElse(ScalarValue.NULL);
        if (this == CONSISTENT) {
            results.replaceAll(result -> convertedLike(model, result));
        }
        if (source instanceof DictionaryValue dictionary) {
            Iterator<Value> next = results.iterator();
            return Forms.mapValues(dictionary, (key, own) -> next.next());
        } else if (this == TUPLE || results.isEmpty()) {
            return new TupleValue(results);
        } else if (results.stream().allMatch(AssemblyRule::isRow)) {
            return Reshaping.tableOfRows(results);
        }
        return this != KDB
                        && model instanceof VectorValue first
                        && !first.type().isArray()
                ? matrixOf(results, first, source).orElseGet(() -> new TupleValue(results))
                : Values.vectorOrTuple(results);
    }

    private static boolean isRow(Value result) {
        return result instanceof DictionaryValue row && row.keyType().isText() && row.size() > 0;
    }

    private static Value convertedLike(Value model, Value result) {
        if (result.equals(ScalarValue.NULL)) {
            return result;
        } else if (model instanceof ScalarValue first && result instanceof ScalarValue own) {
            return Value.of(Casts.cast(own.scalar(), first.scalar().type()));
        } else if (model instanceof VectorValue first
                && result instanceof VectorValue own
                && first.size() == own.size()) {
            return Value.of(Casts.cast(own.column(), first.type()));
        } else if (model instanceof VectorValue || model.getClass() != result.getClass()) {
            throw new DataException(
                    "the results are to be consistent, but " + result.describe() + " follows " + model.describe());
        }
        return result;
    }

    private static Optional<Value> matrixOf(List<Value> results, VectorValue first, Value source) {
        List<Column> columns = new ArrayList<>();
        for (Value result : results) {
            if (result.equals(ScalarValue.NULL)) {
                columns.add(Column.repeat(Scalar.NULL, first.size()));
            } else if (result instanceof VectorValue own
                    && own.size() == first.size()
                    && Casts.commonType(own.type(), first.type()).isPresent()) {
                columns.add(own.column());
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(
                source instanceof MatrixValue
                        ? Axes.ofColumns(source, columns)
                        : MatrixValue.ofColumns(columns).withLabels(null, labelsOf(source, columns.size())));
    }

    /** What names the parts of a value, if there are this many. */
    static @Nullable Column labelsOf(Value source, int count) {
        Column labels = null;
        if (source instanceof MatrixValue matrix) {
            labels = matrix.columnLabels().orElse(null);
        } else if (source instanceof VectorValue vector && !vector.type().isArray()) {
            labels = vector.column();
        } else if (source instanceof TupleValue tuple
                && tuple.elements().stream().allMatch(FunctionValue.class::isInstance)) {
            labels = Column.ofTexts(
                    DataType.STRING,
                    tuple.elements().stream()
                            .map(function -> ((FunctionValue) function).name())
                            .toList());
        }
        return labels != null && labels.size() == count ? labels : null;
    }
}
