package io.minke.session.streaming;

import io.minke.columnar.Batch;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.columnar.Field;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.columnar.Temporals;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The columns of an engine's input or output. Declaring a coarser time or a decimal asks for that precision, as it does in
 * DolphinDB, so such a value is converted, with a warning for the first that changes. Any other must fit as it is.
 */
final class DeclaredTypes {
    private final Schema schema;
    private final String parameter;
    private final Consumer<String> warnings;
    private final Set<Integer> warned = ConcurrentHashMap.newKeySet();

    DeclaredTypes(Schema schema, String parameter, Consumer<String> warnings) {
        this.schema = schema;
        this.parameter = parameter;
        this.warnings = warnings;
    }

    /** Refuses columns that could never fit, and shows both sets. */
    void require(Schema given, String giver) {
        explain(given, giver, schema, parameter, this::fit);
    }

    static void requireExact(Schema given, String giver, Schema wanted, String taker) {
        explain(given, giver, wanted, taker, rows -> Fitting.fit(rows, wanted));
    }

    private static void explain(Schema given, String giver, Schema wanted, String taker, Consumer<Batch> trial) {
        try {
            trial.accept(Batch.empty(given));
        } catch (DataException unfit) {
            throw new DataException(giver + " the columns (" + describe(given) + "), but " + taker
                    + " has (" + describe(wanted) + ")"
                    + (given.size() == wanted.size() ? ": " + unfit.getMessage() : ""));
        }
    }

    /** Snapshots hold this text. */
    static String describe(Schema schema) {
        return schema.fields().stream()
                .map(field -> field.name() + " " + field.type())
                .collect(Collectors.joining(", "));
    }

    Batch fit(Batch rows) {
        return rows.schema().size() == schema.size()
                ? Batch.generate(schema, index -> fit(rows.column(index), index))
                : Fitting.fit(rows, schema);
    }

    private Column fit(Column column, int index) {
        Field field = schema.fields().get(index);
        DataType from = column.type();
        DataType to = field.type();
        boolean asked = from.isTemporal()
                ? to.isTemporal() && Temporals.canConvert(from, to)
                : to.isDecimal() && (from.isFloating() || from.isDecimal());
        if (from == to || !asked) {
            return Fitting.fit(column, field);
        }
        Column converted = Casts.cast(column, to);
        if (column.size() > 0 && !warned.contains(index) && !fitsUnchanged(column, field) && warned.add(index)) {
            warnings.accept("the column '" + field.name() + "' of " + parameter + " is " + to + ", so its " + from
                    + " values are cut to that");
        }
        return converted;
    }

    private static boolean fitsUnchanged(Column column, Field field) {
        try {
            Fitting.fit(column, field);
            return true;
        } catch (DataException changes) {
            return false;
        }
    }
}
