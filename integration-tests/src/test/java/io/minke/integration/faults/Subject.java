package io.minke.integration.faults;

import io.minke.cli.embedded.EmbeddedCluster;
import io.minke.client.ClusterClient;
import io.minke.client.wire.Schemas;
import io.minke.columnar.Batch;
import io.minke.columnar.Casts;
import io.minke.columnar.Column;
import io.minke.columnar.DataType;
import io.minke.columnar.Fitting;
import io.minke.columnar.Schema;
import io.minke.proto.GraphSpec;
import io.minke.proto.OperatorSpec;
import io.minke.proto.SourceSpec;
import java.util.Collections;
import java.util.List;

/** The graph that a script has submitted: one source, and a first sink that gives the same number of rows for each append. */
record Subject(GraphSpec spec) {
    String graph() {
        return spec.getName();
    }

    private SourceSpec source() {
        return spec.getOperators(0).getSource();
    }

    String input() {
        return source().getTable();
    }

    List<String> outputs() {
        return spec.getOperatorsList().stream()
                .filter(OperatorSpec::hasSink)
                .map(operator -> operator.getSink().getTable())
                .toList();
    }

    /** In the source's columns, by name. Those that the trades lack are null. */
    Batch fit(Batch trades) {
        Schema schema = Schemas.of(source().getColumnsList());
        return Fitting.fit(
                Batch.of(
                        schema.names(),
                        schema.fields().stream()
                                .map(field -> trades.schema().names().contains(field.name())
                                        ? trades.column(trades.schema().indexOf(field.name()))
                                        : Casts.cast(
                                                Column.ofTexts(
                                                        DataType.STRING, Collections.nCopies(trades.rowCount(), "")),
                                                field.type()))
                                .toList()),
                schema);
    }

    /** The rows of each output, in a temporary cluster. */
    List<List<Batch>> undisturbed(List<Batch> appends) {
        try (EmbeddedCluster embedded = EmbeddedCluster.temporary()) {
            ClusterClient calm = new ClusterClient(embedded);
            calm.createCatalog(graph().substring(0, graph().indexOf('.')));
            calm.submit(spec);
            appends.forEach(rows -> calm.append(input(), rows));
            return outputs().stream().map(calm::read).toList();
        }
    }
}
