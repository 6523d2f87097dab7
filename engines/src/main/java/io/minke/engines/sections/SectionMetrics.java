package io.minke.engines.sections;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.Field;
import io.minke.columnar.Schema;
import io.minke.engines.Output;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.Formula;
import io.minke.engines.parts.KeyColumns;
import io.minke.engines.parts.Metric;
import io.minke.engines.parts.RowTimes;
import io.minke.language.builtins.Grouping;
import io.minke.language.builtins.Runs;
import io.minke.language.source.ScriptException;
import io.minke.language.value.Arguments;
import io.minke.language.value.CallContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes the output of a section: the time, the context columns, and the metrics of each context's rows. */
final class SectionMetrics {
    private final CallContext context;
    private final RowTimes times;
    private final int[] contextColumns;
    private final boolean onlyChangedContexts;
    private final @Nullable Metric keyFilter;
    private final List<Formula> formulas = new ArrayList<>();
    private final Schema schema;

    SectionMetrics(Arguments arguments, Schema input, RowTimes times) {
        this.context = arguments.context();
        this.times = times;
        contextColumns = KeyColumns.named(arguments, "contextByColumn", input);
        onlyChangedContexts = arguments.bool("updatedContextGroupsOnly");
        keyFilter = arguments.has("keyFilter") ? Metric.condition(arguments, "keyFilter", input, context) : null;
        List<Field> fields = new ArrayList<>(List.of(times.field()));
        Arrays.stream(contextColumns).mapToObj(input.fields()::get).forEach(fields::add);
        // The reference puts the timings in two places, so with them the table says nothing about the metrics.
        boolean timed = arguments.gives("outputElapsedMicroseconds") && arguments.bool("outputElapsedMicroseconds");
        List<Field> declared = timed ? List.of() : EngineArguments.declaredColumns(arguments, 0, 0);
        for (Metric metric :
                arguments.has("metrics") ? Metric.listed(arguments, arguments.value("metrics")) : List.<Metric>of()) {
            Formula formula = new Formula(
                    metric,
                    input,
                    context,
                    false,
                    declared.stream().skip(fields.size()).toList());
            formulas.add(formula);
            fields.addAll(formula.fields());
        }
        schema = EngineArguments.outputSchema(arguments, fields);
    }

    Schema schema() {
        return schema;
    }

    /** Gives the results if any row has changed, and marks all as computed. */
    void compute(Section section, long time, long cause, Output output) {
        List<Batch> results = List.of();
        try {
            if (!formulas.isEmpty() && !section.changed().isEmpty()) {
                results = contexts(section).stream()
                        .map(rows -> resultOf(rows, time))
                        .toList();
            }
        } catch (ScriptException | DataException failure) {
            throw Formula.blame(cause, failure);
        }
        section.changed().clear();
        output.acceptAll(Batch.concat(schema, results), cause);
    }

    private List<Batch> contexts(Section section) {
        Batch all = section.view();
        if (keyFilter == null && contextColumns.length == 0) {
            return List.of(all);
        }
        int[] places =
                keyFilter == null ? IntStream.range(0, all.rowCount()).toArray() : keyFilter.trueRows(all, context);
        List<Column> values = Arrays.stream(contextColumns)
                .mapToObj(column -> all.column(column).gather(places, places.length))
                .toList();
        Stream<int[]> groups = values.isEmpty()
                ? Stream.of(places)
                : Arrays.stream(Grouping.inKeyOrder(values).members()).map(members -> Runs.pick(places, members));
        return groups.filter(group ->
                        onlyChangedContexts ? Arrays.stream(group).anyMatch(section.changed()::get) : group.length > 0)
                .map(group -> all.gather(group, group.length))
                .toList();
    }

    private Batch resultOf(Batch rows, long time) {
        List<Column> columns = new ArrayList<>(List.of(Column.repeat(times.shown(time), 1)));
        Arrays.stream(contextColumns)
                .forEach(column -> columns.add(rows.column(column).slice(0, 1)));
        formulas.forEach(formula -> columns.addAll(formula.compute(rows)));
        int[] lengths = columns.stream()
                .mapToInt(Column::size)
                .filter(size -> size != 1)
                .distinct()
                .toArray();
        if (lengths.length > 1) {
            throw new DataException("the metrics give vectors of " + lengths[0] + " and " + lengths[1]
                    + " elements, which make no table");
        }
        int[] first = new int[lengths.length == 0 ? 1 : lengths[0]];
        return Batch.generate(
                schema,
                index -> columns.get(index).size() == first.length
                        ? columns.get(index)
                        : columns.get(index).gather(first, first.length));
    }
}
