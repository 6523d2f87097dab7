package io.minke.language.builtins.tables;

import io.minke.columnar.Batch;
import io.minke.language.builtins.SpecialForm;
import io.minke.language.sql.Intervals;
import io.minke.language.sql.JoinFunction;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists this package's built-ins. */
public final class TableBuiltins {
    private TableBuiltins() {}

    public static List<Builtin> builtins() {
        return Stream.of(
                        Tables.builtins(),
                        KeyedTables.builtins(),
                        ColumnChanges.builtins(),
                        RowChanges.builtins(),
                        Stacking.builtins(),
                        Merging.builtins(),
                        Intervals.builtins(),
                        JoinFunction.builtins())
                .flatMap(List::stream)
                .toList();
    }

    /** Asked on every call of a column function, so it must be cheap and load no class for other names. */
    public static Optional<SpecialForm> specialForm(String name) {
        return Optional.empty();
    }

    /** The rows that the arguments from this position on describe, as those of {@code table} do. */
    public static Batch rows(Arguments call, int first) {
        return Tables.rows(call, first);
    }
}
