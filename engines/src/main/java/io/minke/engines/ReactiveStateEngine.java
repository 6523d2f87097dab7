package io.minke.engines;

import io.minke.columnar.Batch;
import io.minke.columnar.Schema;
import io.minke.columnar.SymbolDictionary;
import io.minke.columnar.keys.FrozenRecords;
import io.minke.engines.parts.EngineArguments;
import io.minke.engines.parts.KeyColumns;
import io.minke.functions.ColumnFunction;
import io.minke.functions.Program;
import io.minke.functions.ProgramBuilder;
import io.minke.functions.Register;
import io.minke.language.compiler.MetricCompiler;
import io.minke.language.compiler.NamedRegister;
import io.minke.language.value.Arguments;
import io.minke.language.value.MetacodeValue;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One output row for each input row, or in the narrow form one for each factor, from the rows of its key so far. */
final class ReactiveStateEngine implements Engine {
    private final KeyColumns keys;
    private final Projection projection;
    private final @Nullable Register filter;
    private final @Nullable Selection selection;

    private final SymbolDictionary dictionary = new SymbolDictionary();
    private final @Nullable KeyPurge purge;
    private final @Nullable Narrowing narrowing;

    ReactiveStateEngine(Arguments arguments, Schema input) {
        EngineArguments.checkHints(arguments);
        if (arguments.has("keepOrder")) {
            // Rows always keep their order.
            arguments.bool("keepOrder");
        }
        keys = new KeyColumns(arguments, input);
        ProgramBuilder builder = new ProgramBuilder(input, keys.table().records(), dictionary);
        MetricCompiler compiler = new MetricCompiler(
                builder, ColumnFunction.Kind.STATEFUL, arguments.signature().name(), arguments.context());
        List<NamedRegister> columns = new ArrayList<>();
        for (int key : keys.columns()) {
            columns.add(new NamedRegister(input.name(key), builder.input(key)));
        }
        columns.addAll(compiler.metrics(arguments.value("metrics")));
        narrowing = arguments.takes("metricNames")
                ? new Narrowing(arguments, columns, keys.columns().length, builder)
                : null;
        columns = narrowing == null ? columns : narrowing.wideColumns();
        if (arguments.has("filter")) {
            MetacodeValue code = arguments.as("filter", MetacodeValue.class, "metacode such as <price > prev(price)>");
            filter = compiler.condition(code.body(), code.closure());
        } else {
            filter = null;
        }
        projection = new Projection(
                builder,
                EngineArguments.outputSchema(
                        arguments, columns.stream().map(NamedRegister::field).toList()),
                columns,
                filter == null ? List.of() : List.of(filter));
        purge = KeyPurge.isAskedFor(arguments) ? new KeyPurge(arguments, keys, outputSchema()) : null;
        selection = filter == null ? null : new Selection(projection.schema());
    }

    @Override
    public Schema outputSchema() {
        return narrowing == null ? projection.schema() : narrowing.schema();
    }

    @Override
    public BitSet columnsRead() {
        BitSet columns = projection.columnsRead();
        if (filter != null && filter.inputColumn() >= 0) {
            columns.set(filter.inputColumn());
        }
        return columns;
    }

    @Override
    public int outputColumnOf(int inputColumn) {
        int column = projection.outputColumnOf(inputColumn);
        return narrowing == null ? column : narrowing.outputColumnOf(column);
    }

    @Override
    public Optional<String> obstacleToSplitting(int column) {
        return purge == null
                ? keys.obstacleToSplitting(column)
                : Optional.of("a purge waits for a tenth of all its keys");
    }

    @Override
    public boolean usesClock() {
        return purge != null;
    }

    @Override
    public void beginStep(long now, Output output) {
        if (purge != null) {
            purge.setClock(now);
        }
    }

    @Override
    public void endStep(Output output) {
        if (purge != null) {
            purge.runIfDue();
        }
    }

    @Override
    public void accept(Batch block, long[] causes, Output output) {
        keys.lookUp(block, projection.slots());
        Batch results = projection.apply(block, causes);
        if (purge != null) {
            purge.remember(narrowing == null ? results : narrowing.lastRows(results), projection.slots());
        }
        Output next = narrowing == null ? output : (wide, wideCauses) -> narrowing.expand(wide, wideCauses, output);
        if (filter == null || selection == null) {
            next.accept(results, causes);
        } else {
            selection.filter(results, causes, Program.result(filter, block), next);
        }
    }

    @Override
    public Figures figures() {
        return new Figures(
                0, keys.table().records().size(), keys.table().byteSize() + (purge == null ? 0 : purge.byteSize()));
    }

    @Override
    public void writeState(DataOutput out) throws IOException {
        dictionary.writeTo(out);
        keys.table().writeTo(out);
        if (purge != null) {
            purge.writeTo(out);
        }
    }

    @Override
    public Optional<FrozenRecords> freezeState(DataOutput out) throws IOException {
        if (purge != null) {
            // A purge moves records.
            return Engine.super.freezeState(out);
        }
        dictionary.writeTo(out);
        return Optional.of(keys.table().freeze(out));
    }

    @Override
    public void readState(DataInput in) throws IOException {
        dictionary.readFrom(in);
        keys.table().readFrom(in);
        if (purge != null) {
            purge.readFrom(in);
        }
    }
}
