package io.minke.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.minke.columnar.Batch;
import io.minke.columnar.Scalar;
import java.util.List;
import java.util.stream.IntStream;

/** Compares tables cell by cell, wherever their batches end. */
final class Comparison {
    private Comparison() {}

    /** Returns the number of rows. */
    static long assertSame(String what, List<Batch> found, List<Batch> expected) {
        Batch actual = Batch.concat(found.get(0).schema(), found);
        Batch wanted = Batch.concat(expected.get(0).schema(), expected);
        assertThat(actual.schema()).as(what).isEqualTo(wanted.schema());
        for (int row = 0; row < Math.min(actual.rowCount(), wanted.rowCount()); row++) {
            if (!cells(actual, row).equals(cells(wanted, row))) {
                assertThat(cells(actual, row)).as("row %d of %s", row, what).isEqualTo(cells(wanted, row));
            }
        }
        assertThat(actual.rowCount()).as("the rows of %s", what).isPositive().isEqualTo(wanted.rowCount());
        return actual.rowCount();
    }

    private static List<Scalar> cells(Batch rows, int row) {
        return IntStream.range(0, rows.schema().size())
                .mapToObj(column -> rows.column(column).get(row))
                .toList();
    }
}
