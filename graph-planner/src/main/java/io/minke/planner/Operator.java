package io.minke.planner;

import io.minke.columnar.Schema;
import io.minke.engines.Engine;
import io.minke.engines.joins.Join;
import io.minke.engines.scripted.ScriptedEngine;
import io.minke.proto.JoinPlan;
import io.minke.proto.OperatorSpec;
import io.minke.proto.ScriptPlace;
import io.minke.proto.TableInfo;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operator that has been checked.
 *
 * @param input null for a source
 * @param schema of its output
 * @param table what a source reads or a sink writes
 * @param engine compiled only to answer questions about it; workers make their own
 * @param opening the {@code parallelize} whose region its output is in
 * @param splitColumn the output column by which that {@code parallelize} splits, or -1
 */
record Operator(
        int number,
        OperatorSpec spec,
        @Nullable Operator input,
        Schema schema,
        @Nullable TableInfo table,
        @Nullable Engine engine,
        @Nullable OperatorSpec opening,
        int splitColumn,
        @Nullable Joining joining) {
    /** What a join has beside its left input. */
    record Joining(Operator right, Join join, JoinPlan plan) {}

    static Operator serial(
            int number, OperatorSpec spec, @Nullable Operator input, Schema schema, @Nullable TableInfo table) {
        return new Operator(number, spec, input, schema, table, null, null, -1, null);
    }

    /** The short name of the table that its rows were last in, unless they have been joined since. */
    Optional<String> tableName() {
        if (table != null) {
            return Optional.of(table.getName().substring(table.getName().lastIndexOf('.') + 1));
        }
        return input == null || joining != null ? Optional.empty() : input.tableName();
    }

    /** For one that has a table: whether its readers leave out the rows that are there at submit. */
    boolean startsAtLatest(boolean inItsGraph) {
        return spec.hasFromLatest() ? spec.getFromLatest() : inItsGraph;
    }

    /** The operator whose rows come out of this one. Those of its input pass by a timer or a function sink. */
    Operator giver() {
        return input != null && engine instanceof ScriptedEngine scripted && scripted.isAside() ? input : this;
    }

    List<Operator> inputs() {
        return input == null ? List.of() : joining == null ? List.of(input) : List.of(input, joining.right());
    }

    /** For a warning: "timeSeriesEngine at bars.dos:12". */
    String describe() {
        String kind = spec.hasEngine()
                ? spec.getEngine().getKind()
                : spec.getKindCase().name().toLowerCase(Locale.ROOT);
        ScriptPlace place = spec.getPlace();
        return kind
                + (place.getLine() == 0
                        ? " (operator " + number + ")"
                        : " at " + place.getFile() + ":" + place.getLine());
    }
}
