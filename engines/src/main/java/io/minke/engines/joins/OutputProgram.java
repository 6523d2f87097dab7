package io.minke.engines.joins;

import io.minke.columnar.Column;
import io.minke.columnar.Field;
import io.minke.columnar.Scalar;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.Records;
import io.minke.engines.Projection;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.Metric;
import io.minke.functions.ColumnFunction;
import io.minke.functions.ProgramBuilder;
import io.minke.functions.Register;
import io.minke.language.compiler.MetricCompiler;
import io.minke.language.compiler.NamedRegister;
import io.minke.language.sql.ColumnNames;
import io.minke.language.syntax.Expression;
import io.minke.language.value.Arguments;
import io.minke.language.value.ScalarValue;
import io.minke.language.value.Value;
import io.minke.language.value.Values;
import java.util.ArrayList;
import java.util.List;

/** Compiles a join's output columns from a row that has the leading columns first, and then all that the metrics name. */
final class OutputProgram {
    private final Arguments arguments;
    private final ProgramBuilder builder;
    private final MetricCompiler compiler;
    private final List<NamedRegister> columns = new ArrayList<>();

    OutputProgram(Arguments arguments, List<Field> leading, List<Field> named) {
        this.arguments = arguments;
        List<Field> input = new ArrayList<>();
        leading.forEach(field -> input.add(new Field("column " + input.size(), field.type())));
        input.addAll(named);
        builder = new ProgramBuilder(new Schema(input), new Records(), new SymbolDictionary());
        compiler = new MetricCompiler(
                builder, ColumnFunction.Kind.ELEMENTWISE, arguments.signature().name(), arguments.context());
        leading.forEach(field -> add(field.name(), builder.input(columns.size())));
    }

    /** The columns take their names from the metric as it was written. */
    void add(Metric metric, Metric written) {
        List<NamedRegister> results = compiler.columns(metric.item(), metric.closure());
        for (int index = 0; index < results.size(); index++) {
            add(
                    nameOf(written.item(), index, results.size()),
                    results.get(index).register());
        }
    }

    /** Passes on columns that have been computed already. */
    void add(List<Field> computed, Metric written) {
        for (int index = 0; index < computed.size(); index++) {
            add(
                    nameOf(written.item(), index, computed.size()),
                    builder.input(
                            builder.inputSchema().indexOf(computed.get(index).name())));
        }
    }

    private String nameOf(Expression item, int index, int count) {
        if (item instanceof Expression.Alias alias) {
            return alias.names().get(index);
        }
        String name = ColumnNames.of(item) + (count == 1 ? "" : "_" + index);
        boolean isTaken =
                columns.stream().anyMatch(column -> column.field().name().equalsIgnoreCase(name));
        return isTaken && item instanceof Expression.Member member
                ? ColumnNames.of(member.target()) + "_" + name
                : name;
    }

    private void add(String name, Register register) {
        columns.add(new NamedRegister(name, register));
    }

    Projection build() {
        if (arguments.gives("nullFill")) {
            fillNulls();
        }
        return new Projection(
                builder,
                EngineArguments.outputSchema(
                        arguments, columns.stream().map(NamedRegister::field).toList()),
                columns,
                List.of());
    }

    private void fillNulls() {
        String takes = "a tuple of " + columns.size() + " scalars, one for each output column";
        List<Value> fills = Values.elements(arguments.value("nullFill"))
                .filter(all -> all.size() == columns.size())
                .orElseThrow(() -> arguments.wrong("nullFill", takes));
        for (int index = 0; index < columns.size(); index++) {
            if (!(fills.get(index) instanceof ScalarValue fill)) {
                throw arguments.wrong("nullFill", takes);
            }
            Field field = columns.get(index).field();
            if (!fill.scalar().isNull()) {
                Scalar fitted = Values.fit(
                                Column.repeat(fill.scalar(), 1),
                                field.type().elementType(),
                                "nullFill: the values of '" + field.name() + "'")
                        .get(0);
                columns.set(
                        index,
                        new NamedRegister(
                                field.name(),
                                builder.call("nullFill", columns.get(index).register(), builder.constant(fitted))));
            }
        }
    }

    Schema inputSchema() {
        return builder.inputSchema();
    }

    int width() {
        return columns.size();
    }
}
